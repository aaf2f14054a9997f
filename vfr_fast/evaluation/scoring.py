"""Grades a prediction against the gold answer, and names the kind of a failure."""

import re
import unicodedata
from collections.abc import Hashable
from string import ascii_uppercase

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
_STATUSES = {*_FAILURE_OF_STATUS, *_REFUSALS}
_BOARD = re.compile(r"[1-9]{81}")
_DECORATED_NUMBER = re.compile(r"[$€£]|(?<=\d) ?%")


def grade(problem: Problem, prediction: Prediction) -> Grade:
    """Spelling is forgiven, but no answer is searched for the gold one.

    A verdict of `ambiguous` or `unsat` is given as the answer, and may be the gold one too.
    """
    failure = _failure(problem, prediction)
    gold, reading = problem.reading, prediction.reading
    if gold is None or reading is None:
        return Grade(failure is None, failure)
    return Grade(
        failure is None, failure, trace(gold, reading, problem.question.text, prediction.unparsed)
    )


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
    if plain(gold) in _STATUSES:
        return None if read_answer(answer, _status) == plain(gold) else "semantic_mismatch"
    if ">" in gold or ("," in gold and problem.category == "ordering"):
        return _compare_orders(gold, answer)
    if "|" in gold:
        return _compare_grids(problem, answer)
    if _BOARD.fullmatch(gold):
        return _judged(gold, _BOARD.fullmatch(digits := re.sub(r"\D", "", answer)) and digits)
    options = options_in(problem.question.text) or dict.fromkeys(ascii_uppercase, "")
    for form in (option_among(options), truth, _numbers):
        if (expected := form(gold)) is not None:
            return _judged(expected, read_answer(answer, form))
    return _compare_names(problem, answer)


def _judged(expected: Hashable, found: Hashable) -> Failure | None:
    if found == expected:
        return None
    return "semantic_mismatch" if found else "syntax"


def _status(text: str) -> str | None:
    if truth(text) == UNDETERMINED:
        return "ambiguous"
    return plain(text) if plain(text) in _STATUSES else None


def _numbers(text: str) -> str | None:
    return numbers(_DECORATED_NUMBER.sub("", text).strip("[]{} "))


def _compare_orders(gold: str, answer: str) -> Failure | None:
    names = gold.split(next(mark for mark in (" > ", ">", ",") if mark in gold))
    expected = [*map(bare_name, names)]
    if len(set(expected)) < len(expected):  # Some differ only by an article or in case.
        expected = [*map(str.strip, names)]
    spell = Speller(expected)
    found = read_order(unicodedata.normalize("NFC", answer), spell)
    if len(found) > 1 and not spell.names.issuperset(found):
        return "unknown_entity"
    if sorted(found) != sorted(expected):
        return "syntax"
    return None if found == expected else "semantic_mismatch"


def _compare_grids(problem: Problem, answer: str) -> Failure | None:
    expected, found = _rows(problem.answer), _rows(answer)
    cells = {cell for row in expected for cell in row}
    if len(found) == len(expected) + 1 and cells.isdisjoint(found[0]):
        del found[0]  # A heading.
    if [*map(len, found)] != [*map(len, expected)]:
        return "syntax"
    # Rows may come in any order if the text's own list of the first column gives their places.
    if ", ".join(row[0] for row in expected) in plain(problem.question.text):
        expected, found = sorted(expected), sorted(found)
    if not all(map(cells.issuperset, found)):
        return "unknown_entity"
    return None if found == expected else "semantic_mismatch"


def _rows(text: str) -> list[tuple[str, ...]]:
    lines = (line.strip().strip("|") for line in text.splitlines() if "|" in line)
    return [tuple(map(bare_name, line.split("|"))) for line in lines if line.strip("-:| ")]


def _compare_names(problem: Problem, answer: str) -> Failure | None:
    """One name, or several. Those of a gold list that is sorted may come in any order."""
    expected = _names(problem.answer)
    is_set = expected == sorted(expected)

    def form(text: str) -> str:
        return ", ".join(sorted(_names(text)) if is_set else _names(text))

    found = read_answer(answer, form) or ""
    if ", ".join(expected) in (found, form(answer)):
        return None
    if problem.reading and not {*map(bare_name, problem.reading.labels)}.issuperset(_names(found)):
        return "unknown_entity"
    return "semantic_mismatch"


def _names(text: str) -> list[str]:
    return [*map(bare_name, re.split(r",? and |, ?", text))]
