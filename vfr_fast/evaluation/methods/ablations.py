"""The ablations that need no model: what is left of the task without a part of the solver."""

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.records import Context, Failure, Prediction, Question
from vfr_fast.pipeline.programs import solve
from vfr_fast.program import Constraint, Program
from vfr_fast.reading.ordering import read_ordering

_FAILURES: dict[str, Failure] = {
    "ambiguous": "unsupported_rule",
    "unsat": "unsatisfiable",
    "invalid": "syntax",
    "limit": "limit",
}


def text_order(question: Question, context: Context) -> Prediction:
    """Ignores every clue: the entities stand in the order in which the text first names them."""
    program = _read(question.text)
    if program is None:
        return Prediction(None, failure="unsupported_rule")
    # The reader lists entities as the text introduces them.
    names = program.entities
    if (
        program.question is not None
        and program.question.kind == "order"
        and program.question.reverse
    ):
        names = names[::-1]
    pins = [Constraint(op="position", args=(name, place)) for place, name in enumerate(names, 1)]
    found = _solved(program, pins, context)
    return found._replace(reading=None)


def precedence_only(question: Question, context: Context) -> Prediction:
    """Solves the rules' reading with its `before` and `after` constraints alone.

    It abstains if they leave the question open, and so earns nothing by a lucky guess.
    """
    program = _read(question.text)
    if program is None:
        return Prediction(None, failure="unsupported_rule")
    return _solved(
        program, [c for c in program.constraints if c.op in ("before", "after")], context
    )


def _read(text: str) -> Program | None:
    try:
        program = read_ordering(text).program
    except (InvalidError, LimitError):
        return None
    return program if program and program.question else None


def _solved(program: Program, constraints: list[Constraint], context: Context) -> Prediction:
    """With no trust, since the program that is solved is not the problem."""
    reduced = program.model_copy(update={"constraints": tuple(constraints)})
    result = solve(reduced, timeout=context.timeout)
    return Prediction(result.answer, failure=_FAILURES.get(result.status), reading=reduced)
