"""The methods that solve a model's formalization. All three make the same single call.

The rule reader supplies the entities, the names of types, the two ends, the question and its
options, and judges what a clue entails. Every constraint that is solved is the model's.
"""

from collections.abc import Sequence
from dataclasses import replace

from vfr_fast.certifying import Case
from vfr_fast.evaluation.methods.calling import model_deadline, model_of, prediction_of
from vfr_fast.evaluation.records import Context, Failure, Prediction, Question
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.programs import answer
from vfr_fast.reading.formalizing.account import account
from vfr_fast.reading.formalizing.check import Diagnostic, Kind, check
from vfr_fast.reading.formalizing.formalize import formalize
from vfr_fast.reading.formalizing.kinds import with_types
from vfr_fast.reading.formalizing.repair import normalise, repair
from vfr_fast.reading.formalizing.scene import scene_of_rules
from vfr_fast.reading.formalizing.task import Draft, Expected, Task, make_task
from vfr_fast.reading.ordering import read_ordering

_NO_ORDER = Prediction(None, failure="unsupported_rule")

# The gravest comes first.
_FAILURES: dict[Kind, Failure] = {
    "malformed": "syntax",
    "ungrounded": "unknown_entity",
    "unsupported": "semantic_mismatch",
    "missing": "semantic_mismatch",
    "unclear": "unsupported_rule",
}


def basic_solver(question: Question, context: Context) -> Prediction:
    """Solves the formalization as it was written, spelling apart."""
    if (task := _task(question)) is None:
        return _NO_ORDER
    return _solved(task, normalise(task, _formalized(task, context)), context)


def trace_filter(question: Question, context: Context) -> Prediction:
    """The same, but abstains if the check finds any fault."""
    if (task := _task(question)) is None:
        return _NO_ORDER
    draft = normalise(task, _formalized(task, context))
    prediction, faults = _solved(task, draft, context), check(task, draft)
    if faults and not draft.truncated:
        return prediction._replace(answer=None, trust=None, failure=_gravest(faults))
    return prediction


def vfr(question: Question, context: Context) -> Prediction:
    """Repairs what the text licenses. As in the paper, a fault that is left does not stop the
    solver, but the answer is then no better than `conditional`."""
    if (task := _task(question)) is None:
        return _NO_ORDER
    draft = repair(task, _formalized(task, context))
    prediction = _solved(task, draft, context)
    if prediction.failure == "missing_answer" and (faults := check(task, draft)):
        return prediction._replace(failure=_gravest(faults))
    return prediction


def _task(question: Question) -> Task | None:
    """None if the rules find nothing to order, since asking for the entities is a second call."""
    rules = read_ordering(question.text)
    if (scene := scene_of_rules(rules)) is None:
        return None
    task = with_types(make_task(rules, scene))
    # A list of names or a question may hold a clue too, which the product leaves to the rules.
    stating: dict[int, Expected] = {
        number: "clue"
        for number, sentence in enumerate(rules.sentences)
        if sentence.constraints and sentence.role != "option"
    }
    asked = dict(sorted({**stating, **task.asked}.items()))
    return replace(task, asked=asked) if asked else None


def _formalized(task: Task, context: Context) -> Draft:
    cap = context.caps.formalization
    return formalize(task, model_of(context), model_deadline(context), max_tokens=cap)


def _solved(task: Task, draft: Draft, context: Context) -> Prediction:
    if draft.truncated:
        return Prediction(None, failure="truncated")
    reading = account(task, draft)
    result = answer(Case(), reading, Deadline(context.timeout))
    unparsed = sum(len(line.malformed) for line in draft.lines.values())
    prediction = prediction_of(result)._replace(reading=reading.program, unparsed=unparsed)
    lines = map(draft.lines.get, task.asked)
    if result.status == "unread" and any(line is None or line.malformed for line in lines):
        return prediction._replace(failure="syntax")
    return prediction


def _gravest(faults: Sequence[Diagnostic]) -> Failure:
    kinds = {fault.kind for fault in faults}
    return next(failure for kind, failure in _FAILURES.items() if kind in kinds)
