"""vfr verify on problems in English, grids, boards, and answers that are not whole solutions."""

import json

import pytest
from oracle import answer_in, valid_orders
from random_orders import draw_program

RUNNERS = "In a race, there were four runners: Ana, Ben, Cleo, and Dev. Cleo finished before Ana. "
LOOSE = RUNNERS + "Ben finished last. "
RACE = LOOSE + "Dev finished before Cleo. "
SECOND = RACE + "Who finished second?"
CHOICE = SECOND + "\n(A) Ana\n(B) Cleo\n(C) Dev"
LOGIC = "Bob is red. All red things are big. Is Bob big?"
GRID = """group(person, Ana, Ben, Cleo). group(pet, cat, dog, fish).
position(Ana, 1). next(Ana, Ben). same(Ben, dog). before(fish, cat). """
BOARD = "Solve this Sudoku.\n1 . . 4\n. 4 1 .\n2 . . 3\n. 3 . .\n"


@pytest.fixture
def verify(run):
    def report(problem, candidate, *flags):
        outcome = run("verify", "--json", *flags, "--", "-", candidate, stdin=problem)
        return {"exit": outcome.exit_code, **json.loads(outcome.stdout)}

    return report


@pytest.mark.parametrize(
    ("problem", "right", "wrong"),
    [
        (RACE, ["Dev > Cleo > Ana > Ben"], ["Ben > Ana > Cleo > Dev", "Dev, Cleo, Ana, Ben, Zed"]),
        (
            SECOND,
            ["cleo", "Well...\nThe answer is **Cleo**.", "The answer is:\nDev\nCleo\nAna\nBen"],
            ["Ana", "Dev > Cleo > Ana > Ben, so the answer is Ana.", "cannot be determined"],
        ),
        (
            CHOICE,
            ["B", "(b)", "The answer is (B).", "B) Cleo", "Cleo", r"So \boxed{B}", "(B)\n\nSince"],
            ["A", "(B) is tempting, but the answer is (C) because Dev won.", "Option A"],
        ),
        (RACE + "Did Dev finish before Ana?", ["yes", "Yes, he did.", "True"], ["No."]),
        (LOOSE + "Did Dev finish before Ana?", ["It cannot be determined."], ["yes", "no"]),
        ("entities(a, b). before(b, a). ?- where(a).", ["2", "2nd", "second"], ["1", "9"]),
        (
            'entities("Dr. Lee", Ana, Ben). position("Dr. Lee", 1). before(Ana, Ben). ?- at(1).',
            ["The answer is Dr. Lee. Done.", "Well. The order is Dr. Lee, Ana, Ben. Done."],
            ["Well. The order is Ana, Dr. Lee, Ben. Done."],
        ),
        (LOGIC, ["yes", "The answer is true."], ["no", "unknown"]),
        ("What is 1000 + 250?", ["1250", "1,250", "1250.0", "So...\n#### 1250"], ["125", "-1250"]),
        ("What is 1/4 + 1/4?", ["1/2", "0.5", r"$\boxed{\frac{1}{2}}$"], ["0.51"]),
        ("Solve x^2 = 4.", ["2, -2", "x = 2 or x = -2", "±2"], ["2", "2, -2, 0"]),
        ("Solve x^2 = 2 where x > 0.", ["sqrt(2)", "x = sqrt(2)"], ["1.414"]),
        ("Write 1/4 as a percentage.", ["25", "25%"], ["0.25"]),
        (
            "Solve x + y = 5, xy = 6.",
            ["y = 2, x = 3; x = 2, y = 3"],
            ["x = 2, y = 2; x = 3, y = 3"],
        ),
        (
            GRID,
            [
                "Ana | fish\nBen | dog\nCleo | cat",
                'person,pet\r\n"Ana",fish\r\nBen,dog\r\nCleo,cat\r\n',
                "So:\n\n| House | Pet | Who |\n|--|:-:|--|\n| 2 | Dog | Ben |\n"
                "| 1 | Fish | Ana |\n| 3 | Cat | Cleo |\n\nThat is all.",
                "| | 1 | 2 | 3 |\n| person | Ana | Ben | Cleo |\n| pet | fish | dog | cat |",
                "House 1: Ana, fish\nHouse 2: Ben, dog\nHouse 3: Cleo, cat",
                '[["Ana", "fish"], ["Ben", "dog"], ["Cleo", "cat"]]',
            ],
            [
                "Ana | cat\nBen | dog\nCleo | fish",
                "Ana | fish\nBen | dog",
                "Ana,cat;Ben,cat;Cleo,x",
            ],
        ),
        (GRID + "?- with(cat, person).", ["Cleo", "Ana,fish\nBen,dog\nCleo,cat"], ["Ana"]),
        (
            BOARD,
            ["1234341221434321", BOARD + "It gives:\n1 2|3 4\n3 4|1 2\n---+---\n2 1|4 3\n4 3|2 1"],
            ["1234341221434312", "2134341221434321", "1234 3412 2143 43.."],
        ),
    ],
)
def test_right_and_wrong_answers(verify, problem, right, wrong):
    for candidate in right:
        report = verify(problem, candidate)
        assert (report["exit"], report.get("unique")) == (0, True), (candidate, report)
        assert report["trust"] == "certified"
    for candidate in wrong:
        report = verify(problem, candidate)
        assert (report["exit"], report.get("valid")) == (1, False), (candidate, report)


@pytest.mark.parametrize(
    ("problem", "candidate"),
    [
        (CHOICE, "The answer is (B) or (C)."),
        (CHOICE, "The answer is not B."),
        (CHOICE, "(B) is wrong."),
        (CHOICE, "(B) Ana"),
        (SECOND, "Cleo, or so I would guess"),
        (CHOICE, "The answer is A. The answer is B."),
        (CHOICE, "The answer is B. Or perhaps C."),
        (CHOICE, "Dev > Cleo > Ana > Ben\nThe answer is (Z)."),
        (RACE, "Perhaps this: Dev, Cleo, Ana, Ben. Or this: Cleo, Dev, Ana, Ben."),
        ("What is 2 + 2?", "between 4 and 5"),
        ("Solve x + y = 3, x - y = -1.", "1, 2"),
        (BOARD, "123434122143432"),
    ],
)
def test_an_unclear_candidate_gets_no_verdict(verify, problem, candidate):
    assert verify(problem, candidate)["status"] == "invalid"


@pytest.mark.parametrize(
    "program",
    [
        "entities(a, b). befor(a, b).",
        "entites(a, b). before(a, b).",
        "entities a, b.\nbefore(a, b).",
        "Entites (a, b). Before (a, b).",
        "My plan\nentities(a, b).",
        '{"entities": ["a", "b"]',
    ],
)
def test_a_mistyped_program_gives_the_programs_error(run, verify, program):
    solved = json.loads(run("solve", "-", "--json", stdin=program).stdout)
    assert verify(program, "a > b")["evidence"] == solved["evidence"]


def test_what_is_broken_is_quoted(run):
    for candidate in ("Dev > Ben > Cleo > Ana", "The answer is Ben."):
        assert "breaks: Ben finished last." in run("verify", "-", candidate, stdin=SECOND).stdout
    assert "r4c3 and r4c4 both hold 2" in run("verify", "-", "1234341221434322", stdin=BOARD).stdout


@pytest.mark.parametrize(
    ("problem", "candidate"),
    [
        (LOOSE, "Dev > Cleo > Ana > Ben"),
        (LOOSE + "Who finished second?", "Ana"),
        ("group(p, a, b). group(q, x, y). same(a, x).", "a | x\nb | y"),
        ("Solve this Sudoku.\n1 . . .\n. . . .\n. . . .\n. . . 1", "1234341221434321"),
    ],
)
def test_another_answer_is_shown_and_is_valid(verify, problem, candidate):
    report = verify(problem, candidate)
    assert (report["exit"], report["unique"]) == (0, False)
    assert report["another"] != report["candidate"]
    assert verify(problem, report["another"])["valid"]


def test_uniqueness_is_null_when_the_search_meets_a_limit(verify):
    names = [f"e{index}" for index in range(20_000)]
    report = verify(f"entities({', '.join(names)}). adjacent(e0, e1).", " > ".join(names))
    assert (report["exit"], report["valid"], report["unique"]) == (0, True, None)


def test_verdicts_on_answers_agree_with_brute_force(verify):
    for program in (draw_program(seed, sizes=(3, 4)) for seed in range(120)):
        if program.question and program.question.kind in ("at", "where"):
            possible = {answer_in(program, order) for order in valid_orders(program)}
            for said in program.entities if program.question.kind == "at" else "123":
                report = verify(program.to_json(), said)
                assert report["valid"] == (said in possible)
                assert report["unique"] == (len(possible) == 1 if said in possible else None)


def test_unread_text_gets_no_verdict(verify):
    report = verify(RACE + "Ana did not wobble unless Dev sneezed.", "Dev > Cleo > Ana > Ben")
    assert (report["exit"], report["status"]) == (1, "unread")


def test_trust_follows_the_reading(verify):
    problem = LOOSE + "Dev wobbled more than Cleo did on Tuesdays. Who was first?"
    for candidate in ("Dev", "Dev > Cleo > Ana > Ben"):
        report = verify(problem, candidate)
        assert (report["valid"], report["trust"], bool(report["doubts"])) == (
            True,
            "conditional",
            True,
        )


def test_the_world_is_the_users_choice(verify):
    problem = "Bob is red. All green things are big. Is Bob big?"
    assert verify(problem, "unknown")["valid"]
    assert verify(problem, "no", "--world", "closed")["valid"]


def test_the_penalty_is_given(run, verify):
    program = "entities(a, b, c). prefer(before(c, a), 2). prefer(before(b, a), 5)."
    assert verify(program, "b > a > c")["penalty"] == 2
    assert "Penalty: 7" in run("verify", "-", "a > b > c", stdin=program).stdout
