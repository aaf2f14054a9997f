"""Answers given to `vfr verify`, to `certify` and to the grader of an evaluation."""

from contextlib import suppress
from functools import partial

from fuzz import TIMEOUT, Kind, seeds
from fuzz.results import check_result
from vfr_fast import InvalidError, LimitError, certify
from vfr_fast.evaluation.records import Prediction, Problem, Question
from vfr_fast.evaluation.scoring import grade
from vfr_fast.pipeline.proposing import checking

_ORDER = "entities(Ana, Bob, Cy). before(Ana, Bob). before(Bob, Cy)."
_GRID = "fixed_group(name, Ana, Bob). group(pet, cat, dog). same(Ana, dog)."
_BOARD = "1 . 3 4\n3 4 . 2\n2 1 4 .\n. 3 2 1"
_SOLUTIONS = {
    _ORDER: (
        *("Ana > Bob > Cy", "1. Ana\n2. Bob\n3. Cy", '["Ana", "Bob", "Cy"]', "['Cy', 'Ana']"),
        *("Name,Place\nBob,2\nAna,1st\nCy,third", "So the order is **Ana**, Bob and then Cy."),
    ),
    _GRID: (
        *(
            "Ana | dog\nBob | cat",
            "| | 1 | 2 |\n|-|-|-|\n| name | Ana | Bob |\n| pet | dog | cat |",
        ),
        *('[{"name": "Ana", "pet": "dog"}, {"name": "Bob", "pet": "cat"}]', '[["Ana", "dog"]]'),
        *("House 1: Ana, dog\nHouse 2: Bob, cat", "Solution: Ana - dog; Bob - cat"),
    ),
    _BOARD: ("1234341221434321", "Row 1: 1 2 | 3 4\n3 4 | 1 2\n---\n2 1 4 3\n4,3,2,1.0"),
}
_ANSWERS = {
    f"{_ORDER} ?- at(2).": ("Bob", "The answer is \\boxed{Bob}, since Ana leads."),
    f"{_ORDER} ?- where(Cy).": ("3", "Answer: third", "position 3rd"),
    f"{_ORDER} ?- must(A: before(Ana, Cy), B: before(Cy, Bob)).": ("A", "Option (A) is correct"),
    "All cats purr. Tom is a cat. Does Tom purr?": ("yes", "<answer>It cannot be determined"),
    "What is 1 / 4 + 2?": ("9/4", "#### 2.25", "$\\frac{9}{4}$", "1,000"),
    "Solve x^2 = 2": ("-sqrt(2), sqrt(2)", "x = ±1.414"),
    "Solve x + y = 3, x - y = 1": ("x = 2, y = 1", "2, 1", "x = 2 and y = 1 or x = 0; y = 3"),
}


def kinds() -> dict[str, Kind]:
    others = seeds.distinct(seeds.strings("tests/pipeline/proposing/test_candidate_forms.py"))
    found = {}
    for at, (problem, texts) in enumerate((_SOLUTIONS | _ANSWERS).items()):
        borrowed = others if problem == _ORDER else []
        found[f"candidate{at}"] = Kind(partial(check, problem, texts[0]), [*texts, *borrowed])
    return found


def check(problem: str, right: str, text: str) -> None:
    with suppress(InvalidError, LimitError):
        checking.check(problem, text, TIMEOUT, None)
    grade(Problem("1", Question(problem), right), Prediction(text))
    if problem in _SOLUTIONS:
        result = certify(problem, lambda attempt: text, rounds=2)
        check_result(result)
        solved = certify(problem, lambda attempt: None, rounds=0)
        assert (result.status, result.answer) == ("answered", solved.answer)
