"""Clues that lean on the clause before them, and idioms that must keep their direction."""

import pytest
from oracle import valid_orders

import vfr_fast as vfr
from vfr_fast.reading.ordering import read_ordering

LIST = "There are five runners: Kim, Lee, Max, Ned and Ola. "

# k, e, m are the positions of Kim, Lee and Max.
CLUES = {
    "Kim came before Lee. Max came later still": lambda k, e, m: k < e < m,
    "Kim came before Lee. Max came earlier still": lambda k, e, m: m < k < e,
    "Kim is taller than Lee. Max is shorter still": lambda k, e, m: k < e < m,
    "Kim is taller than Lee, and Max is even taller": lambda k, e, m: m < k < e,
    "Kim is tall, but Lee is taller still": lambda k, e, m: e < k,
    "Kim is tall, but Lee is even taller": lambda k, e, m: e < k,
    "Kim is old, but not as old as Lee": lambda k, e, m: e < k,
    "Kim was early, but Lee was earlier": lambda k, e, m: e < k,
    "Kim is before Lee. Next comes Max": lambda k, e, m: k < e == m - 1,
    "Kim came after Lee. Max came next": lambda k, e, m: e < k == m - 1,
    "Kim is before Lee. Only then can Max start": lambda k, e, m: k < e < m,
    "Kim is after Lee. Max isn't until later": lambda k, e, m: e < k < m,
    "Kim is before Lee. Max is between the two": lambda k, e, m: k < m < e,
    "Kim is first, and everyone else is behind Lee": lambda k, e, m: (k, e) == (1, 2),
    "Kim is last, shoulder to shoulder with Lee": lambda k, e, m: (k, e) == (5, 4),
    "Kim is the tallest of five runners": lambda k, e, m: k == 1,
    "Kim uses Lee's figures, so she must come later": lambda k, e, m: e < k,
    "Kim may be bossy, but she isn't the eldest": lambda k, e, m: k != 1,
    "Kim had already eaten when Lee sat down, but Max hadn't": lambda k, e, m: k < e < m,
    "When Kim crossed the line, Lee had finished and Max hadn't": lambda k, e, m: e < k < m,
    "Kim showed up just as Lee was leaving": lambda k, e, m: e < k,
    "Kim beat Lee but not Max": lambda k, e, m: m < k < e,
    "Kim is taller than Lee but not Max": lambda k, e, m: m < k < e,
    "Kim, unlike Lee, finished before Max": lambda k, e, m: k < m < e,
    "Kim is first, with Lee right behind": lambda k, e, m: (k, e) == (1, 2),
    "Kim is on floor 2, and Lee is one floor up": lambda k, e, m: (k, e) == (2, 3),
    "Kim is the youngest, Lee the next youngest": lambda k, e, m: (k, e) == (5, 4),
    "Kim went in, and Lee followed a minute later": lambda k, e, m: k < e,
    "Kim is cheap, Lee is cheaper, and Max is cheapest": lambda k, e, m: m == 1 and e < k,
    "It wasn't Kim who came last": lambda k, e, m: k != 5,
    "When Kim finished, Lee had already gone": lambda k, e, m: e < k,
    "When Kim finished, Lee was still running": lambda k, e, m: k < e,
    "Kim leads into Lee, which is followed by Max": lambda k, e, m: k + 1 == e < m,
    "Kim is ahead of Lee but not Max": lambda k, e, m: m < k < e,
    "Kim is not to be started before Lee is complete": lambda k, e, m: e < k,
    "Every one of them has an inch on Kim": lambda k, e, m: k == 5,
    "Kim is steep, and Lee is steeper still": lambda k, e, m: e < k,
    "Kim is quick; Lee is quicker": lambda k, e, m: e < k,
    "Kim came before Lee. Max came later": lambda k, e, m: k < e < m,
    "Kim spoke second, and Lee followed": lambda k, e, m: k == 2 < e,
    "Kim hadn't arrived by the time Lee did": lambda k, e, m: e < k,
    "When Kim arrived, Lee hadn't shown up": lambda k, e, m: k < e,
    "When Kim arrived, Lee had just left": lambda k, e, m: e < k,
    "Hold Kim back until Lee is in": lambda k, e, m: e < k,
    "Kim must finish before Lee kicks off": lambda k, e, m: k < e,
    "When Kim pulled up, Lee had yet to arrive": lambda k, e, m: k < e,
    "Kim picks up right where Lee leaves off": lambda k, e, m: k == e + 1,
    "Kim turned sixty long before Lee did": lambda k, e, m: k < e,
    "Kim isn't quite Lee's height": lambda k, e, m: e < k,
    "Kim never caught Lee": lambda k, e, m: e < k,
    "Kim is two flights up from Lee": lambda k, e, m: k == e + 2,
    "Only Kim stands between Lee and Max": lambda k, e, m: abs(k - e) == abs(k - m) == 1,
    "Kim can't start without having passed Lee": lambda k, e, m: e < k,
}


@pytest.mark.parametrize("clues", CLUES)
def test_clues(clues):
    reading = read_ordering(f"{LIST}{clues}.")
    assert {sentence.role for sentence in reading.sentences[1:]} == {"clue"}
    assert reading.doubts
    wanted = [
        order
        for order in valid_orders(reading.program, ())
        if CLUES[clues](*(order.index(name) + 1 for name in ("Kim", "Lee", "Max")))
    ]
    assert valid_orders(reading.program) == wanted


@pytest.mark.parametrize(
    "clues",
    [
        "Next comes Max",
        "Kim is tall, but Lee is older",
        "Kim never let Lee in",
        "Kim had not been there long when Lee arrived",
        "Kim is next to Lee. Max came later still",
        "Kim is first. Max is between the two",
        "Kim is the tallest of six runners",
        "Kim has yet to close the gap on Lee",
        "Kim and Lee walked in side by side",
    ],
)
def test_what_has_nothing_clear_to_refer_to_is_unread(clues):
    assert vfr.Engine(reader="rules").ask(f"{LIST}{clues}. Who is second?").trust is None
