"""Grades a prediction against the gold answer, and names the kind of a failure."""

import re
from collections.abc import Hashable

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation.records import Failure, Grade, Prediction, Problem
from vfr_fast.evaluation.texts import bare_name, options_in
from vfr_fast.evaluation.tracing import trace
from vfr_fast.reading.replies.answers import (
    UNDETERMINED,
    numbers,
    option_among,
    read_answer,
    truth,
)
from vfr_fast.reading.replies.marks import Speller, plain
from vfr_fast.reading.replies.orders import read_order

_FAILURE_OF_STATUS: dict[str, Failure] = {
    "ambiguous": "missing_answer",
    "unsat": "unsatisfiable",
    "unread": "unsupported_rule",
    "invalid": "syntax",
    "limit": "limit",
}
_REFUSALS = ("refused", "invalid", "unread")
_DECORATED_NUMBER = re.compile(r"[$€£]|(?<=\d) ?%")


def grade(problem: Problem, prediction: Prediction) -> Grade:
    """Spelling is forgiven, but no answer is searched for the gold one.

    A verdict of `ambiguous` or `unsat` is given as the answer, and may be the gold one too.
    """
    failure = _failure(problem, prediction)
    gold, reading = problem.reading, prediction.reading
    if gold is None or reading is None:
        return Grade(failure is None, failure)
    return Grade(failure is None, failure, trace(gold, reading, problem.question.text))


def _failure(problem: Problem, prediction: Prediction) -> Failure | None:
    gold, given = plain(problem.answer), plain(prediction.answer or "")
    if prediction.answer is None or not given:
        failure = prediction.failure or "missing_answer"
        if gold in _REFUSALS and failure not in ("truncated", "limit"):
            return None
        is_verdict = gold in ("unsat", "limit") and failure == _FAILURE_OF_STATUS[gold]
        return None if is_verdict else failure
    if given == gold or (gold in _REFUSALS and given in _REFUSALS):
        return None
    if given in _FAILURE_OF_STATUS:
        is_unknown = given == "ambiguous" and gold == "unknown"
        return None if is_unknown else _FAILURE_OF_STATUS[given]
    try:
        failure_found = _compare(problem, prediction.answer)
    except InvalidError:
        failure_found = "syntax"
    return failure_found and (prediction.failure or failure_found)


def _compare(problem: Problem, answer: str) -> Failure | None:
    gold = problem.answer
    if plain(gold) in (*_FAILURE_OF_STATUS, "refused"):
        is_undetermined = plain(gold) == "ambiguous" and truth(answer) == UNDETERMINED
        return None if is_undetermined else "semantic_mismatch"
    options = options_in(problem.question.text)
    forms = [option_among(options)] if options else []
    for form in (*forms, truth, _numbers):
        if (expected := form(gold)) is not None:
            return _judged(expected, read_answer(answer, form))
    if ">" in gold:
        return _compare_orders(gold, answer)
    if "|" in gold:
        return _compare_grids(gold, answer)
    return _compare_names(problem, answer)


def _judged(expected: Hashable, found: Hashable) -> Failure | None:
    if found == expected:
        return None
    return "semantic_mismatch" if found else "syntax"


def _numbers(text: str) -> str | None:
    return numbers(_DECORATED_NUMBER.sub("", text).strip("[]{} "))


def _compare_orders(gold: str, answer: str) -> Failure | None:
    expected = [bare_name(name) for name in gold.split(" > " if " > " in gold else ">")]
    spell = Speller(expected)
    if len(spell.names) < len(expected):  # Some differ only by an article or in case.
        expected = [name.strip() for name in gold.split(">")]
        spell = Speller(expected)
    found = read_order(answer, spell)
    if len(found) > 1 and not spell.names.issuperset(found):
        return "unknown_entity"
    if sorted(found) != sorted(expected):
        return "syntax"
    return None if found == expected else "semantic_mismatch"


def _compare_grids(gold: str, answer: str) -> Failure | None:
    """Rows may come in any order only if the first column tells their places, as numbers do."""
    expected, found = _rows(gold), _rows(answer)
    if [*map(len, found)] != [*map(len, expected)]:
        return "syntax"
    if all(any(map(str.isdigit, row[0])) for row in expected):
        expected, found = sorted(expected), sorted(found)
    if not {cell for row in found for cell in row} <= {cell for row in expected for cell in row}:
        return "unknown_entity"
    return None if found == expected else "semantic_mismatch"


def _rows(text: str) -> list[tuple[str, ...]]:
    lines = (line.strip().strip("|") for line in text.splitlines() if "|" in line)
    return [tuple(map(bare_name, line.split("|"))) for line in lines]


def _compare_names(problem: Problem, answer: str) -> Failure | None:
    """One name, or several in any order."""
    expected, found = _names(problem.answer), read_answer(answer, _names)
    if _names(answer) == expected or found == expected:
        return None
    known = problem.reading and {*map(bare_name, problem.reading.labels)}
    return "unknown_entity" if known and (found or "") not in known else "semantic_mismatch"


def _names(text: str) -> str:
    return ", ".join(sorted(map(bare_name, re.split(r",? and |, ?", text))))
