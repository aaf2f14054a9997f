"""Grades, kinds of failure and traceability."""

import pytest

from vfr_fast import Program
from vfr_fast.evaluation.records import Prediction, Problem, Question
from vfr_fast.evaluation.scoring import grade

TEXT = "Years: 1984, 1988.\n(A) The owl is first\n(B) The crow is first"
ORDER = "blue jay > Owl > crow"
GRID = "1984 | Ann | red\n1988 | Bo | blue"
BOARD = "123456789" * 9
WRONG = "semantic_mismatch"


@pytest.mark.parametrize(
    ("gold", "answer", "failure"),
    [
        ("0.5", "1/2", None),
        ("1250", "The answer is $1,250.00.", None),
        ("1/3", "0.3333333333333333", WRONG),
        ("18446744073709551617", "18446744073709551616", WRONG),
        ("-2", "2", WRONG),
        ("4", "3 or 4", WRONG),
        ("4", "about four", "syntax"),
        ("-2, 2/11, 3", "x = 3 or x = -2 or x = 2/11", None),
        ("-2, 3", "3", WRONG),
        ("B", "(b)", None),
        ("B", "The crow is first", None),
        ("B", "A", WRONG),
        ("B", "A or B", "syntax"),
        ("B", "The answer is A. The answer is B.", "syntax"),
        ("yes", "True.", None),
        ("unknown", "It cannot be determined", None),
        ("no", "unknown", WRONG),
        ("red van", "The Red Van.", None),
        ("crèche", "cre\u0300che", None),
        ("Ann", "Anna", WRONG),
        ("Ann", "Ann or Bo", WRONG),
        ("ann, bo", "Bo and Ann", None),
        ("bo, ann", "ann, bo", WRONG),
        (ORDER, "The Blue Jay>the owl>Crow.", None),
        (ORDER, "blue jay, owl, crow", None),
        (ORDER, "crow > owl > blue jay", WRONG),
        (ORDER, "blue jay > owl > raven", "unknown_entity"),
        (ORDER, "blue jay > owl", "syntax"),
        (ORDER, "blue jay > owl > owl", "syntax"),
        (ORDER, "no idea", "syntax"),
        (ORDER, " ", "missing_answer"),
        (ORDER, "unsat", "unsatisfiable"),
        (ORDER, "ambiguous", "missing_answer"),
        (GRID, "| Year | Who | Hat |\n|---|---|---|\n|1988|bo|Blue|\n|1984|Ann|red|", None),
        (GRID, "1984 | Bo | red\n1988 | Ann | blue", WRONG),
        (GRID, "1984 | Cy | red\n1988 | Bo | blue", "unknown_entity"),
        (GRID, "1984 | Ann | red", "syntax"),
        ("Ann | red\nBo | blue", "Bo | blue\nAnn | red", WRONG),
        (BOARD, "1 2 3 4 5 6 7 8 9\n" * 9, None),
        (BOARD, BOARD[::-1], WRONG),
        ("ambiguous", "cannot be determined", None),
        ("ambiguous", "Ann", WRONG),
        ("ambiguous", "unsat", "unsatisfiable"),
        ("unsat", "The answer is unsat.", None),
        ("refused", "invalid", None),
        ("refused", "7", WRONG),
    ],
)
def test_answers(gold, answer, failure):
    graded = grade(Problem("p", Question(TEXT), gold), Prediction(answer))
    assert graded == (failure is None, failure, None)


@pytest.mark.parametrize(
    ("gold", "failure", "correct"),
    [
        ("unsat", "unsatisfiable", True),
        ("limit", "limit", True),
        ("refused", "unsupported_rule", True),
        ("refused", "truncated", False),
        ("ambiguous", "missing_answer", False),
        ("unknown", "missing_answer", False),
        ("4", "truncated", False),
    ],
)
def test_an_abstention_is_right_only_if_it_is_the_gold_verdict(gold, failure, correct):
    graded = grade(Problem("p", Question(TEXT), gold), Prediction(None, failure=failure))
    assert graded[:2] == (correct, None if correct else failure)


def test_an_ordering_problem_may_list_its_order_with_commas():
    problem = Problem("p", Question(TEXT), "1, 2, 3", "ordering")
    assert [grade(problem, Prediction(a)).correct for a in ("1 > 2 > 3", "3, 2, 1")] == [
        True,
        False,
    ]


GOLD = "entities(a, b, c). type(a, s). type(b, t). type(c, t). type_before(s, t). position(c, 3)."


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        ("entities(A, B, C). after(B, A). and(before(A, C), position(C, 3)).", (1, 1, 1, 1)),
        ("entities(a, b, c). before(b, a). before(c, a). position(c, 1). ?- order(reverse).",
         (1, 1, 1, 1)),
        ("entities(a, b, c). before(b, a). before(c, a). position(c, 1).", (1, 1, 0, 0)),
        ("entities(a, b, c, d). before(a, b). before(c, d).", (3 / 4, 1, 1 / 2, 1 / 3)),
        ("entities(a, b).", (1, 2 / 3, 0, 0)),
    ],
)  # fmt: skip
def test_traceability(reading, expected):
    problem = Problem("p", Question(TEXT), "a > b > c", reading=Program.parse(f"{GOLD} ?- order."))
    assert grade(problem, Prediction(None, reading=Program.parse(reading))).trace[:4] == expected


def test_a_span_covers_only_what_the_text_says():
    reading = Program.parse("entities(a, b, c). before(a, b). before(b, c).")
    problem = Problem("p", Question("It says before(a, b)."), "a", reading=reading)
    assert grade(problem, Prediction("a", reading=reading)).trace.span_coverage == 0.5


def test_rule_support_is_the_share_of_claims_that_are_in_the_language():
    reading = Program.parse("entities(a, b, c). before(a, b). before(b, c). before(a, c).")
    problem = Problem("p", Question(TEXT), "a", reading=reading)
    assert grade(problem, Prediction("a", reading=reading)).trace.rule_support == 1
    assert grade(problem, Prediction("a", reading=reading, unparsed=1)).trace.rule_support == 0.75
