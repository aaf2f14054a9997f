"""Wordings that are read with a doubt, and those that look like them and must not be read."""

import pytest
from oracle import valid_orders

import vfr_fast as vfr
from vfr_fast.reading.ordering import read_ordering

LIST = "There are five runners: Kim, Lee, Max, Ned and Ola. "

# k, e, m are the positions of Kim, Lee and Max.
WORDINGS = {
    "Kim handed in her essay before Lee did": lambda k, e, m: k < e,
    "We visit Kim after Lee and before Max": lambda k, e, m: e < k < m,
    "Kim is b4 Lee tmrw": lambda k, e, m: k < e,
    "Kim has neither locker 1 nor locker 4": lambda k, e, m: k not in (1, 4),
    "Kim does not read immediately before or after Lee": lambda k, e, m: abs(k - e) > 1,
    "Kim came in three minutes behind Lee": lambda k, e, m: e < k,
    "Kim leads Lee by two places": lambda k, e, m: e == k + 2,
    "Before calling Kim, ring Lee": lambda k, e, m: e < k,
    "Don't call Kim until you've rung Lee": lambda k, e, m: e < k,
    "Once Kim is seated, head straight to Lee": lambda k, e, m: e == k + 1,
    "Kim can't present until Lee has, because he uses her figures": lambda k, e, m: e < k,
    "By the time Kim dialled in, Lee had already left": lambda k, e, m: e < k,
    "Kim was still asleep when Lee got up": lambda k, e, m: e < k,
    "Kim, then Lee, then Max": lambda k, e, m: k < e < m,
    "Kim needs Lee, and so does Max": lambda k, e, m: e < k and e < m,
    "Kim is before Lee, and both are before Max": lambda k, e, m: k < e < m,
    "Kim didn't beat anyone": lambda k, e, m: k == 5,
    "Kim came anywhere but fourth": lambda k, e, m: k != 4,
    "Only Kim goes on stage after Lee": lambda k, e, m: (e, k) == (4, 5),
    "Exactly one of Kim and Lee sings before Max": lambda k, e, m: (k < m) != (e < m),
    "Kim is last unless Lee is": lambda k, e, m: 5 in (k, e),
    "Kim and Lee can't both be ahead of Max": lambda k, e, m: not (k < m and e < m),
    "Kim and Lee finished second and fourth respectively": lambda k, e, m: (k, e) == (2, 4),
    "Kim follows Lee, but not directly": lambda k, e, m: k > e + 1,
    "We open with Kim and wrap up with Lee": lambda k, e, m: (k, e) == (1, 5),
    "Kim hands over to Lee, and Max brings up the rear": lambda k, e, m: e == k + 1 and m == 5,
    "Kim sees just one person in front of him": lambda k, e, m: k == 2,
    "Kim was beaten by Lee and nobody else": lambda k, e, m: (e, k) == (1, 2),
    "Kim is taller than everyone but Lee": lambda k, e, m: (e, k) == (1, 2),
    "Kim towers over Lee, who has a couple of inches on Max": lambda k, e, m: k < e < m,
    "Kim is dwarfed by Lee": lambda k, e, m: e < k,
    "Kim is twice the price of Lee": lambda k, e, m: e < k,
    "Kim is far behind Lee": lambda k, e, m: e < k,
    "Kim is two years older than Lee": lambda k, e, m: k < e,
    "Kim is older than Lee was": lambda k, e, m: k < e,
    "Kim undercuts Lee": lambda k, e, m: k < e,
    "Kim is Lee's kid sister": lambda k, e, m: e < k,
    "Kim didn't sell as much as Lee": lambda k, e, m: e < k,
    "Kim is sandwiched between Lee and Max": lambda k, e, m: abs(k - e) == abs(k - m) == 1,
    "Kim heads the queue with Lee right on his heels": lambda k, e, m: (k, e) == (1, 2),
    "Only call Kim once Lee has arrived": lambda k, e, m: e < k,
    "Kim is mild next to Lee": lambda k, e, m: e < k,
    "Kim is on an odd-numbered peg": lambda k, e, m: k % 2,
    "Kim has to go upstairs to visit Lee": lambda k, e, m: k < e,
}


@pytest.mark.parametrize("clue", WORDINGS)
def test_clues(clue):
    reading = read_ordering(f"{LIST}{clue}.")
    assert [sentence.role for sentence in reading.sentences] == ["entities", "clue"]
    assert reading.doubts
    wanted = [
        order
        for order in valid_orders(reading.program, ())
        if WORDINGS[clue](*(order.index(name) + 1 for name in ("Kim", "Lee", "Max")))
    ]
    assert valid_orders(reading.program) == wanted


@pytest.mark.parametrize(
    "clue",
    [
        "Kim bowed before Lee",
        "Kim looks after Lee",
        "Kim failed to finish before Lee",
        "Kim avoided sitting before Lee",
        "Kim hoped to go before Lee",
        "Kim used to be ahead of Lee",
        "Kim should have gone before Lee",
        "Kim's sister finished before Lee",
        "Kim is a lamppost next to Lee",
        "Kim is not far behind Lee",
        "Kim was spared the wooden spoon",
        "Kim teaches fourth grade",
        "Kim and Lee crossed the line together",
        "Kim sings after Lee and Max brings cake",
        "Kim was picked before Lee but dropped after him",
        "Kim is superseded by a friend of Lee's sister",
    ],
)
def test_false_friends_make_no_constraint(clue):
    assert not read_ordering(f"{LIST}{clue}.").program.constraints


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Emily is older than Peter. He is older than Sam. Who is the youngest?", "Sam"),
        ("Peter is older than Emily. Sam is older than him. Who is the oldest?", "Sam"),
        (
            "Io was at school when her cousin Jem was born. He is older than Sam. Who is youngest?",
            "Sam",
        ),
    ],
)
def test_a_pronoun_means_whom_it_fits(text, answer):
    result = vfr.Engine(reader="rules").ask(text)
    assert (result.answer, result.trust) == (answer, "conditional")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (
            "Kim has the ground floor. Lee has the first floor. Max is above Lee. Who is highest?",
            "Max",
        ),
        ("Kim cooks on Monday. Lee cooks on Wednesday. Max cooks after Kim. Who is second?", "Max"),
        ("Teal is darker than mint. Teal is lighter than navy. Which is the darkest?", "navy"),
        ("Kim beat Lee. Lee beat Max. Kim was first but is last. Who is second?", None),
    ],
)
def test_words_that_depend_on_the_rest_of_the_text(text, answer):
    result = vfr.Engine(reader="rules").ask(text)
    assert (result.answer, result.trust) == (answer, "conditional")


@pytest.mark.parametrize(
    ("clues", "answer"),
    [
        ("Ana is two years older than Bob. Cy is one year older than Bob. Who is oldest?", "Ana"),
        ("Ana is a year older than Bob. Cy is 18 months older than Bob. Who is oldest?", "Cy"),
        ("Al is older than Bo by 6 years. Cy is a year younger than Al. Who is youngest?", "Bo"),
        ("Tea costs $2 more than milk. Juice costs $5 more than milk. Which is dearest?", "juice"),
        ("Ana is two years older than Bob. Cy is two years older than Bob. Who is oldest?", None),
    ],
)
def test_amounts_settle_the_order(clues, answer):
    result = vfr.Engine(reader="rules").ask(clues)
    assert (result.answer, result.trust) == (answer, answer and "conditional")
