import math
from fractions import Fraction

import pytest

from vfr_fast.models import Token
from vfr_fast.reading.wordproblems.question import pose
from vfr_fast.reading.wordproblems.reasoning import confidence
from vfr_fast.reading.wordproblems.repair import answer_in

HOW_MANY = "Ada has 3 pens. How many are left?"
WHO = "Ada has 3 pens and Bo has 2. Who has more?"
WHETHER = "Ada has 3 pens. Does she have enough?"
WHICH = "How many are left?\n(A) 12\n(B) $1,500\n(C) 3"


@pytest.mark.parametrize(
    "question",
    [
        "How many are left?",
        "how much is left",
        "If Bo, who has 2, takes one, how many are left?",
        "Can you tell me how far she walks?",
        "Calculate the total cost.",
        "What was her average speed? Give the answer in km/h.",
        "Bo wonders how many he can take. How many can he? Can you help?",
        "HOW MANY ARE LEFT?",
        "How\r\nmany are left?",
    ],
)
def test_a_number_is_wanted(question):
    assert pose(f"Ada has 3 pens. {question}").wants_number


@pytest.mark.parametrize(
    "question",
    [
        "Who has the greatest number?",
        "Is the total more than 5?",
        "Which costs more?",
        "If Bo has 2, who has more and by how much?",
        "What day has the highest total?",
        "What is the name of the child with the highest score?",
        "Determine whether the total is even.",
        "How many has Bo? How many has Cy?",
        "Who has more? How many more?",
    ],
)
def test_one_number_would_not_do(question):
    problem = pose(f"Ada has 3 pens. {question}")
    assert problem.question is not None
    assert not problem.wants_number


@pytest.mark.parametrize(
    ("text", "reply", "answer"),
    [
        (HOW_MANY, "The answer is: $1,200.00 a week.", 1200),
        (HOW_MANY, "**Answer:** twelve pens", 12),
        (HOW_MANY, "The answer is 3 - 5 = -2", -2),
        (HOW_MANY, "The answer is −2.5", Fraction("-2.5")),
        (HOW_MANY, "The answer is:\n\\boxed{\\frac{3}{4}}", Fraction(3, 4)),
        (HOW_MANY, "The answer is 4. No, wait.\nThe answer is: 5", 5),
        (HOW_MANY, "#### 7\nShe had 3.", 7),
        (HOW_MANY, "She has 9 - 3 = 6 pens.", 6),
        (HOW_MANY, "She has 9 - 3", 3),
        (HOW_MANY, "She has 9-3", 3),
        (HOW_MANY, "The answer is: 2 hours 30 minutes", "2 hours 30 minutes"),
        (HOW_MANY, "She has 3.\nThe answer is: No, she is 2 short.", "no"),
        (HOW_MANY, "She has 3.\nThe answer is: cannot be determined from the 3 pens", None),
        (HOW_MANY, "She has 3.\nThere is not enough information.", None),
        (HOW_MANY, "", None),
        (WHO, "3 is more than 2.\nThe answer is: Ada.", "Ada"),
        (WHO, "The answer is: Player 2", "Player 2"),
        (WHO, "Ada has 3 and Bo has 2", None),
        (WHO, "The answer is: no one", "no one"),
        (WHETHER, "3 > 2.\nThe answer is: Yes", "yes"),
        (WHETHER, "No, she needs 5.", "no"),
        (WHETHER, "She needs 5", None),
        (WHICH, "The answer is: (b) $1,500", "B"),
        (WHICH, "The answer is: 1500 dollars", "B"),
        (WHICH, "The answer is: A", "A"),
        (WHICH, "The answer is: 4", None),
    ],
)
def test_the_answer_in_a_reply(text, reply, answer):
    assert answer_in(reply, pose(text)) == answer


def test_confidence_rests_on_the_maths_and_the_last_line():
    chances = [("So", 0.1), (" 2", 0.5), (" +", 0.8), (" more", 0.1), ("\n", 0.1), ("Ada", 0.5)]
    tokens = [Token(text, math.log(chance)) for text, chance in [*chances, ("\n", 1)]]
    assert confidence(tokens) == pytest.approx(0.2)
