"""Poses a problem as it stands, or as a question about its whole order.

A gold reading or order that the file lacks is the rule reader's. It is taken only if it is
certified and gives the file's own answer.
"""

from contextlib import suppress

from vfr_fast.certifying import Case
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.records import Prediction, Problem, Question
from vfr_fast.evaluation.scoring import grade
from vfr_fast.evaluation.texts import without_heading
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.engine import read_without_model
from vfr_fast.pipeline.programs import answer
from vfr_fast.program.reading import Reading
from vfr_fast.routing import Router


class NoOrderError(Exception):
    """Says why an ordering problem has no gold order."""


def as_stated(problem: Problem) -> Problem:
    if problem.reading is None and problem.category in (None, "ordering"):
        with suppress(NoOrderError):
            problem = _with_reading(problem, _agreeing_reading(problem))
    question = problem.question._replace(whole_order=_asks_for_the_order(problem))
    return problem._replace(question=question)


def as_whole_order(problem: Problem) -> Problem:
    """A problem of another category is left as it is. Raises NoOrderError."""
    if _asks_for_the_order(problem) or problem.category not in (None, "ordering"):
        return as_stated(problem)
    try:
        reading = _agreeing_reading(problem)
    except NoOrderError:
        if (problem.category or Router.shipped().route(problem.question.text)) == "ordering":
            raise
        return problem
    if reading.direction is None:
        raise NoOrderError("its order has no named ends")
    first, last = reading.direction
    text = f"{_passage(reading)}\nWhat is the order, from {first} to {last}?"
    whole, order = _certified(text)
    if order in ("ambiguous", "unsat"):
        raise NoOrderError("its statements do not settle one whole order")
    if _statements(whole) != _statements(reading):
        raise NoOrderError("its statements are read otherwise without the question")
    question = Question(text, problem.question.world, whole_order=True)
    return _with_reading(problem._replace(question=question, answer=order), whole)


def _asks_for_the_order(problem: Problem) -> bool:
    if problem.reading and problem.reading.question:
        return problem.reading.question.kind == "order"
    return problem.category in (None, "ordering") and " > " in problem.answer


def _with_reading(problem: Problem, reading: Reading) -> Problem:
    size = reading.program.size if reading.program else None
    return problem._replace(
        category="ordering", entities=size, reading=reading.program, derived=True
    )


def _agreeing_reading(problem: Problem) -> Reading:
    reading, found = _certified(problem.question.text)
    if not grade(problem._replace(category="ordering"), Prediction(found)).correct:
        raise NoOrderError(f"the rules answer {found!r}, but the file has {problem.answer!r}")
    return reading


def _certified(text: str) -> tuple[Reading, str]:
    """The rules' reading, and its answer or else its status."""
    case = Case()
    try:
        reading = read_without_model(case, text, None, Deadline())
        result = answer(case, reading, Deadline())
    except (InvalidError, LimitError) as error:
        raise NoOrderError(error.message) from None
    if result.trust != "certified" or reading.category != "ordering":
        raise NoOrderError("the rules cannot certify a reading of it as an order")
    return reading, result.answer or result.status


def _passage(reading: Reading) -> str:
    """The text without its question and options."""
    pieces, start = [], 0
    for sentence in reading.sentences:
        if sentence.role in ("question", "option"):
            pieces.append(reading.text[start : sentence.span.start])
            start = sentence.span.end
    pieces.append(reading.text[start:])
    return "\n".join(filter(None, map(without_heading, pieces))).strip()


def _statements(reading: Reading) -> str | None:
    program = reading.program
    return program.model_copy(update={"question": None}).to_text() if program else None
