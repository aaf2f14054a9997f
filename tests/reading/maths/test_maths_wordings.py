"""Tables of wordings, each with its value, through `ask` and the readers."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.reading.maths import parse_expression, read_algebra, read_arithmetic

DATA = Path(__file__).parents[4] / "shared" / "data"


def rows(table):
    return [line.replace("⏎", "\n").split(" => ") for line in table.strip().splitlines()]


CERTAIN = rows(r"""
Hi! Could you please tell me what 17 times 23 is? Thanks! => 391
WHAT IS TWO MILLION AND FIVE MINUS SIX? => 1999999
How much is three quarters of 200? => 150
3x4=? => 12
What number exceeds 3 by 26? => 29
What number does 6*(2 + 1) equal? => 18
Compute 6 ÷ 8, giving an exact fraction. => 3/4
Reduce (10*7)/(-2) to a single number. => -35
Reduce 6/8 to lowest terms. => 3/4
The equation 2*s + 9 = 1 has one solution. What is it? => -4
A number u satisfies 3*u + 1 = 7. Find it. => 2
Compute $\frac{3}{4} + \frac{1}{8} \times 2$. => 1
3½ + 1 1/4 => 19/4
2³ + 4² − √81 => 15
[2 + {3 * (4 - 1)}] / 11 => 1
-4^2 + 2^3^2 => 496
$12,500 + $750 => 13250
Add up 4,7,9 => 20
What is the sum of 100,200,300? => 600
product of two hundred and five => 1000
Take 10, double it, subtract 4 and divide the result by 2. => 8
Add 5 and 7. Then square it. => 144
Add the square of 3 to the cube of 2. => 17
Take away 7 from 20. => 13
What is 7 less than the product of 4 and 5? => 13
gcd(12,180) => 12
What is the remainder when 100 is divided by 7? => 2
10!/(8!*2!) => 45
What is 10/3? Round your answer to two decimal places. => 3.33
Decrease 250 by 20 percent. => 200
12 is what percent of 80? => 15
100 is what percent more than 80? => 25
80 is what percent less than 100? => 20
What percent more than 80 is 100? => 25
By what percent is 100 greater than 80? => 25
100 is what fraction more than 80? => 1/4
100 is what times 20? => 5
100 is what more than 80? => 20
3/4 ÷ 1/2 => 3/2
1.5e3 + 2E-2 => 1500.02
100 minus 30, divided by 7 => 10
How much bigger than 32 is 50? => 18
What do 3 and 4 make? => 7
Math Homework⏎⏎1. What is 8 * 7? => 56
Solve for x: 3x + 5 = 20 => 5
E + I = 9, E - I = 1. Solve for E. => 5
Solve the system:⏎1) 2x + y = 7⏎2) x - y = 2⏎What is y? => 1
x + y = 5 ... (1)⏎x - y = 1 ... (2)⏎Find xy. => 6
Evaluate 3a^2 - b when a = 2 and b = 5. => 7
What are the zeros of f(x) = x^2 - 9? => -3, 3
Let p(w) = w**2 + 3*w + 2. Find the roots of p. => -2, -1
Define f(x) = x^2 - 4. What are its zeros? => -2, 2
If v(g) = 9g - g^3, for what g is v(g) = 0? => -3, 0, 3
Let f(x) = x + 1. Let g(y) = 3y. Solve 2*f(t - 1) = g(t) - 5 for t. => 5
Let m(z) = -z^2 - 2z. Calculate m(-3). => -3
Let f(x) = x + 1 and g(x) = x^2. What is g(f(2))? => 9
For which values of w is w^2 - 1 equal to zero? => -1, 1
Which values of q make q^2 + 6*q zero? => -6, 0
Define x(s) = s^2 - 9. Find its root(s). => -3, 3
Find the value(s) of s with 2(s) = 4. => 2
Let r(t) be t^2 - 1. When is r(t) zero? => -1, 1
The function f is defined by f(d) = d^2 - 1. Find the zeros of f. => -1, 1
What is obtained by adding 2 to 3? => 5
Write 2/4 + 1 as a rational number. => 3/2
How far away is 3 from -4? => 7
What do -3 and 4 multiply to? => -12
What remainder is left when 17 is divided by 5? => 2
What do you have after taking 3 away from 10? => 7
Find every k with k^2 = 4. => -2, 2
What remains after subtracting 3 from 10? => 7
How much is 3 and 4 together? => 7
Find all z for which z² = 121. => -11, 11
Five less than twice a number is 11. Find the number. => 8
I think of a number, double it and add 5. The answer is 17. What is my number? => 6
5 + ? = 12 => 7
x1 + x2 = 4; x1 - x2 = 2; solve for x_1 => 3
α + β = 10, α − β = 4. What is α? => 7
price + tax = 110, tax = 0.1*price. Find price. => 100
For what value of k is 3k - 1 = 14? => 5
Solve 2X + 3 = 7 for x => 2
By how much is 71 larger than 26? => 45
By how much is 26 smaller than 71? => 45
71 exceeds 26 by how much? => 45
Calculate how much greater 5 is than -2. => 7
What number lies 5 below 3? => -2
On a number line, how far from 3 is -10? => 13
By how much do 3 and 10 differ? => 7
When 4.5 and -2 are multiplied, what is the result? => -9
What number do you get by dividing 12 by -4? => -3
Add the two numbers negative 3 and positive 5. => 2
Start at 12 and go down by 5. => 7
What is 10% above 50? => 55
Divide 10 in half => 5
Divide -1354 by 12 (use a fraction if needed). => -677/6
Make d the subject: -25 = -4*d - 17 => 2
In the system x + y = 3, x - y = 1, what value does y take? => 1
List all distinct real solutions of t**3 - t = 0, from smallest to largest. => -1, 0, 1
Find the value(s) of t for which t**2 - 4 vanishes. => -2, 2
Find the positive root of x^2 - 4 = 0 => 2
x^2 = 4, x > 0 => 2
Solve x^2 = 4 (x ≠ 2) => -2
Solve x^3 = x for x >= 0 => 0, 1
What is x if x^2 = 9 and x is negative? => -3
Find the largest root of x^2 - 5x + 6 => 3
Find the smallest positive solution of x^3 - 5x^2 + 6x = 0 => 2
Find the sum of all real solutions of x^2 = x + 1 => 1
Find the product of the roots of 2x^3 - 6x + 3 = 0 => -3/2
""")
DOUBTFUL = rows("""
6÷2(1+2) => 9
80 + 10% => 88
two plus three squared => 11
1/2x = 4 => 8
1/2 / 1/4 => 2
8^1/3 => 8/3
What is the average of 2, 4 and 9 plus 1? => 6
What is 1/4 more than 12? => 49/4
Increase 12 by 1/4. => 49/4
What is 20 percent off 50 plus 10? => 48
10 is what percent more than -5? => -300
555-1234 => -679
What is 2+3! => 5
Tuesday's worksheet⏎14 - 9 => 5
""")
UNREAD = rows("""
Let f(x) = x + f(x - 1). Solve f(x) = 3. => function
Let f(x) = x + 1. Solve f(x) = f. => function
€5 + $3 => currencies
3,5 + 1,2 => decimal comma
12/25/2020 => date
3:30 + 1:45 => time
2 * pi => rational
print(3) + 1 => print
1+2+...+100 => leaves something out
What is 2+2? What is 3+3? => second calculation
What is 2 + 2 in binary? => binary
Start with 3, add 4 twice => stops short
Add the numbers 1 to 100 => to
Is 5 greater than 3? => Is
(1 + 2] => closed by
sin(x) = 0 => function
100 is ? times 20 => operand
100 as a percentage more than 80 => more than
Solve x^2 = 4, x > 1/2 => inequality
Solve x^2 = 4. x > 0? => inequality
Solve x^2 = 4, x > 0 or x < -1 => inequality
Solve 2x = -4 and determine if x < 0. => inequality
Solve x^2 = 4 for x > 0 and for x < 0 => inequality
How much greater is 120 than 100 as a percentage? => percentage of
Solve x + y = 4, x > 0 => one unknown
Solve x^2 = -4 over C => over
x^2 = 36 and x is small => restrict
What is the total when x = 3 and y = 4? => total
x = 3 and y = 4. What are x and y together? => together
x = 3 and y = 4. How much is left? => left
Solve x^2 = 4 in Z => Z
Solve 3x = 1 mod 7 => congruence
Find the second largest root of x^3 = x => second
Find negative x such that x^2 = 4 => restrict
Find x less than 0 such that x^2 = 4 => restrict
Find the number of solutions of x^2 = 4 => number of
Is x = 3 a solution of 2x = 6? => Is
""")


def numbers(answer):
    return [Fraction(each) for each in answer.split(",")]


def readings(text):
    return [reading for reading in (read_arithmetic(text), read_algebra(text)) if reading]


@pytest.mark.parametrize(
    ("text", "answer", "trust"),
    [(*row, "certified") for row in CERTAIN] + [(*row, "conditional") for row in DOUBTFUL],
)
def test_answer_and_trust(text, answer, trust):
    result = vfr.ask(text, reader="rules")
    assert (numbers(result.answer), result.trust) == (numbers(answer), trust)


@pytest.mark.parametrize(("text", "cause"), UNREAD)
def test_unread_names_its_cause(text, cause):
    found = readings(text)
    assert all(reading.problem is None for reading in found)
    assert any(cause in sentence.note for reading in found for sentence in reading.sentences)


@pytest.mark.parametrize("text", [text for text, _ in CERTAIN])
def test_a_saved_file_reads_as_a_clean_one(text):
    saved = "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\u00a0") + "\r\n"
    (reading, *_) = [each for each in readings(saved) if each.problem]
    assert "".join(saved[slice(*sentence.span)] for sentence in reading.sentences) == saved
    assert vfr.ask(saved, reader="rules").answer == vfr.ask(text, reader="rules").answer


@pytest.mark.parametrize(
    ("text", "outcome"),
    rows("""
Solve x^2 = 2, x > 1.41421356237309504880168 => sqrt(2)
Solve x^2 = 2, x > 1.41421356237309504880169 => unsat
Find the negative root of x^2 = 2 => -sqrt(2)
Solve 2x = 6, x > 5 => unsat
Solve x = x, x > 5 => limit
Find the sum of the roots of (x - 1)^2 = 0 => limit
Find the sum of the roots of x^3 = 1 => limit
Find the sum of the roots of x^2 + x + 1 = 0 => limit
"""),
)
def test_a_choice_among_roots_is_exact_or_refused(text, outcome):
    result = vfr.ask(text, reader="rules")
    assert (result.answer or result.status) == outcome


def test_options():
    problem = read_arithmetic("What is 1/2 + 1/4? A) 3/4 B) -2 C) 50%").problem
    assert [(label, *map(str, values)) for label, values in problem.choices] == [
        ("A", "3/4"), ("B", "-2"), ("C", "1/2"),
    ]  # fmt: skip
    problem = read_algebra("x + y = 3, x - y = 1\n(A) y = 1, x = 2\n(B) x = 1, y = 2").problem
    assert [choice.values for choice in problem.choices] == [(2, 1), (1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "(" * 5000 + "1+1" + ")" * 5000,
        "2^" * 5000 + "2",
        "sum of 1 and " * 5000 + "2",
        "1+" * 60_000 + "1",
        "9" * 100_001 + " + 1",
        "1e999999999 + 1",
        "Take 2" + ", multiply it by itself" * 100,
    ],
    ids=lambda text: text[:12],
)
def test_limits(text):
    with pytest.raises(LimitError):
        read_arithmetic(text)


def test_a_number_may_pass_the_interpreters_cap_on_digits():
    assert parse_expression("1" + "0" * 6000) == (10**6000,)


@pytest.mark.parametrize("text", ["", "1 +", "2 3", "print(3)", "6/2(1+2)", "x = 1"])
def test_parse_expression_refuses(text):
    with pytest.raises(InvalidError):
        parse_expression(text)


@pytest.mark.parametrize("text", ["53--7----" * 9, "1-2--3-45" * 9, "53..7...." * 9, "42", "Hi!"])
def test_other_text_is_not_read(text):
    assert all(reading.problem is None for reading in readings(text))


@pytest.mark.skipif(not DATA.is_dir(), reason="needs the benchmark data")
def test_benchmark_data_is_read_if_and_only_if_it_is_maths():
    for path in set(DATA.glob("*.jsonl")) - {DATA / "pitfalls.jsonl"}:
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            found = [(r.category, r.doubts) for r in readings(record["text"]) if r.problem]
            maths = record["category"] in ("arithmetic", "algebra")
            assert found == ([(record["category"], ())] if maths else []), record["text"]
