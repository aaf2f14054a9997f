"""Each wording allows exactly the orders that a plain Python condition does."""

import pytest
from oracle import valid_orders

import vfr_fast as vfr
from vfr_fast.reading.ordering import read_ordering

LIST = "There are five runners: Kim, Lee, Max, Ned and Ola. "
CLUES = "Kim is before Lee. Lee is before Max. "
THREE = "There are three runners: Kim, Lee and Max. " + CLUES

# k, e, m are the positions of Kim, Lee and Max.
WORDINGS = {
    "Kim finished ahead of Lee": lambda k, e, m: k < e,
    "Kim finished below Lee": lambda k, e, m: k > e,
    "Kim lives below Lee": lambda k, e, m: k < e,
    "Kim lost to Lee but beat Max": lambda k, e, m: e < k < m,
    "Kim was beaten by Lee": lambda k, e, m: e < k,
    "Kim is directly to the right of Lee": lambda k, e, m: k == e + 1,
    "Kim is sitting on Lee's left": lambda k, e, m: k < e,
    "Kim is directly followed by Lee": lambda k, e, m: e == k + 1,
    "Kim is two places after Lee": lambda k, e, m: k == e + 2,
    "Kim is two seats away from Lee": lambda k, e, m: abs(k - e) == 2,
    "There are two people between Kim and Lee": lambda k, e, m: abs(k - e) == 3,
    "Kim isn't next to Lee": lambda k, e, m: abs(k - e) > 1,
    "Kim and Lee are side by side": lambda k, e, m: abs(k - e) == 1,
    "Kim is somewhere between Lee and Max": lambda k, e, m: e < k < m or m < k < e,
    "Kim is less expensive than Lee": lambda k, e, m: k < e,
    "Kim costs more than Lee": lambda k, e, m: k > e,
    "Kim is younger than both Lee and Max": lambda k, e, m: k > e and k > m,
    "Kim is sweeter than Lee and Max is the sweetest": lambda k, e, m: k < e and m == 1,
    "Kim is the second-newest": lambda k, e, m: k == 4,
    "Kim is third from the right": lambda k, e, m: k == 3,
    "Kim finished second-to-last": lambda k, e, m: k == 4,
    "Kim took 2nd place": lambda k, e, m: k == 2,
    "Kim is the final runner": lambda k, e, m: k == 5,
    "Kim is in the middle": lambda k, e, m: k == 3,
    "Kim is not at either end": lambda k, e, m: 1 < k < 5,
    "Kim is either first or last": lambda k, e, m: k in (1, 5),
    "Kim is neither first nor second": lambda k, e, m: k > 2,
    "Neither Kim nor Lee won": lambda k, e, m: k > 1 and e > 1,
    "Only two people finished ahead of Kim": lambda k, e, m: k == 3,
    "Nobody is behind Kim": lambda k, e, m: k == 5,
    "Everyone else is after Kim": lambda k, e, m: k == 1,
    "Kim is second, and she is before Lee": lambda k, e, m: k == 2 < e,
    "Kim is before Lee, who is before Max": lambda k, e, m: k < e < m,
    "Kim depends on Lee and Max": lambda k, e, m: k > e and k > m,
    "Kim can't start until Lee is done": lambda k, e, m: k > e,
    "Kim is not as tall as Lee": lambda k, e, m: k > e,
    "Kim is the oldest but one": lambda k, e, m: k == 2,
    "Kim blocks Lee": lambda k, e, m: k < e,
    "If Kim is first, then Lee is last": lambda k, e, m: k != 1 or e == 5,
    "Kim is first only if Lee is last": lambda k, e, m: k != 1 or e == 5,
    "Kim is first unless Lee is last": lambda k, e, m: k == 1 or e == 5,
    "Kim is before Lee or after Max, but not both": lambda k, e, m: (k < e) != (k > m),
    "It is not true that Kim is before Lee": lambda k, e, m: k > e,
}


@pytest.mark.parametrize("clue", WORDINGS)
def test_clues(clue):
    reading = read_ordering(f"{LIST}{clue}.")
    assert [sentence.role for sentence in reading.sentences] == ["entities", "clue"]
    assert not reading.doubts
    wanted = [
        order
        for order in valid_orders(reading.program, ())
        if WORDINGS[clue](*(order.index(name) + 1 for name in ("Kim", "Lee", "Max")))
    ]
    assert valid_orders(reading.program) == wanted


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is second?", "Lee"),
        ("Which of the three is last?", "Max"),
        ("Where is Max?", "3"),
        ("What is Max's position from the end?", "1"),
        ("What is the order?", "Kim > Lee > Max"),
        ("List them from last to first.", "Max > Lee > Kim"),
        ("Is Max before Kim?", "no"),
        ("Is Max before Kim?\n(A) True\n(B) False\n(C) Uncertain", "B"),
        ("Who is last?\n(A) Lee\n(B) Max", "B"),
        ("What is the order?\n(A) Lee, Kim, Max\n(B) Kim, Lee, Max", "B"),
        ("(A) Kim is last\n(B) Kim is first", "B"),
        ("Which is false?\n(A) Kim is last\n(B) Kim is first", "A"),
        ("Each of the following could be true EXCEPT:\n(A) Kim is first\n(B) Kim is last", "B"),
        ("Who is first? Answer with only the name.\n\nThanks,\nRoberta", "Kim"),
    ],
)
def test_questions(question, answer):
    result = vfr.ask(THREE + question)
    assert (result.answer, result.trust) == (answer, "certified")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is Lee last?\n(A) True\n(B) False\n(C) Uncertain", "C"),
        ("Which could be true?\n(A) Kim is last\n(B) Lee is last", "B"),
        ("If Lee is second, which must be true?\n(A) Max is last\n(B) Lee is last", "A"),
    ],
)
def test_questions_about_an_open_order(question, answer):
    result = vfr.ask("Kim is before Lee. Kim is before Max. " + question)
    assert (result.answer, result.trust) == (answer, "certified")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("The blue cab is ahead of the cab. Which is first?", "blue cab"),
        ("A is before B. B is before C. Which is last?", "C"),
        ("Ann is older than Anna. Annika is younger than Anna. Who is the oldest?", "Ann"),
        ("Dr. Mei-Lan Wu beat Zoë. R2 lost to Dr. Mei-Lan Wu. Who won?", "Dr. Mei-Lan Wu"),
        ("lint job runs before the deploy. what runs first?", "lint job"),
        ("Three ran: Will, May and Mark. May beat Will. Will beat Mark. Who won?", "May"),
        ("Guests:\n- Kim\n- Lee\n- Max\nKim is first. Lee is last. Who is second?", "Max"),
        ("Toys: a cat's toy and a ball. The cat's toy is last. Which is first?", "ball"),
        ("Kim, Lee and Max raced. Kim won. Lee was last. Who was second?", "Max"),
        (
            "Seats are numbered from right to left. Kim is left of Lee. Who is in seat 1?",
            "Lee",
        ),
    ],
)
def test_entities(text, answer):
    for form in (text, text.upper(), text.lower()):
        result = vfr.ask(form)
        assert ((result.answer or "").lower(), result.trust) == (answer.lower(), "certified"), form


def test_entities_and_question_are_found_beside_an_unread_clue():
    reading = read_ordering(
        "Kim can rest her chin on Lee. Lee is taller than Max. Who is the tallest?"
    )
    assert [sentence.role for sentence in reading.sentences] == ["unread", "clue", "question"]
    assert set(reading.program.entities) == {"Kim", "Lee", "Max"}
    assert reading.program.question.position == 1
    assert reading.direction == ("tallest", "shortest")
