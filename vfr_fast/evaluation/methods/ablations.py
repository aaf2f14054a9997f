"""The ablations, which need no model: the rules' reading, solved with a part of it missing."""

from collections.abc import Iterable

from vfr_fast.evaluation.methods.calling import prediction_of
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.pipeline.programs import solve
from vfr_fast.program import Constraint, Program
from vfr_fast.reading.ordering import read_ordering
from vfr_fast.reading.ordering.reader import draft_ordering

_UNREAD = Prediction(None, failure="unsupported_rule")


def text_order(question: Question, context: Context) -> Prediction:
    """Ignores every clue: the order is that in which the text lists the entities."""
    program = read_ordering(question.text).program
    if program is None or program.question is None:
        return _UNREAD
    names = program.entities[::-1] if program.question.reverse else program.entities
    pins = (Constraint(op="position", args=(name, place)) for place, name in enumerate(names, 1))
    return _solved(program, pins, context)._replace(reading=None)


def precedence_only(question: Question, context: Context) -> Prediction:
    """Keeps only `before` and `after` between two entities, and drops positions and types.

    It abstains if they leave the question open, and so earns nothing by a lucky guess.
    """
    draft = draft_ordering(question.text)
    program = draft.finish(question.text).program if draft else None
    if draft is None or program is None or program.question is None:
        return _UNREAD
    # The reader spells a rule about types out as pairs, which would smuggle it back in.
    typed = {each.span for each in draft.passages if draft.cast.group_hits(each.tokens.words)}
    kept = [c for c in program.constraints if c.op in ("before", "after") and c.span not in typed]
    found = _solved(program, kept, context)
    is_open = found.answer == "ambiguous" or found.failure == "missing_answer"
    if is_open and len(kept) < len(program.constraints):
        return Prediction(None, failure="unsupported_rule", reading=found.reading)
    return found


def _solved(program: Program, constraints: Iterable[Constraint], context: Context) -> Prediction:
    """With no trust, since what is solved is not the problem as stated."""
    reduced = program.model_copy(update={"constraints": tuple(constraints)})
    return prediction_of(solve(reduced, timeout=context.timeout))._replace(trust=None)
