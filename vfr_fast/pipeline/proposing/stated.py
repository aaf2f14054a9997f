"""Checks an answer that is not a whole solution, by comparing it with the checked result."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.violations import Violation
from vfr_fast.errors import InvalidError
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.programs import decide
from vfr_fast.program import Constraint, Program, Question, Span, Var
from vfr_fast.reading.replies import answers
from vfr_fast.reading.replies.answers import UNDETERMINED, Form
from vfr_fast.reading.replies.marks import Speller, plain

_QUALIFYING = {"could": ("must", "could"), "cannot": ("cannot",)}
_VERDICTS = {
    "must": "must be true",
    "could": "could be true, and could be false",
    "cannot": "cannot be true",
    "yes": "follows",
    "no": "is false",
    "unknown": "does not follow",
}
# Marks the supposed answer among the constraints of a conflict: it quotes no text.
_NOWHERE = Span(0, 0)


class Judged(NamedTuple):
    """`another` is a second answer that is as good."""

    violations: tuple[Violation, ...]
    unique: bool | None = None
    another: str | None = None


def form_of(case: Case, solve: Callable[[], Result]) -> tuple[Form, str]:
    """How to read an answer to the case's question, and what such an answer is called."""
    if options := _options(case):
        return answers.option_among(options), f"one of the options {', '.join(options)}"
    if case.reading and case.reading.board_question == "unique":
        return answers.truth, "yes or no"
    if case.reading and case.reading.board_question is not None:
        return answers.position, "a digit"
    program = case.program
    if program is None or program.question is None:
        in_percent = bool(case.reading and re.search("%|per ?cent", case.reading.text.lower()))
        return partial(_value, solve().answer or "", in_percent), "a number"
    question = program.question
    if question.kind == "where":
        return answers.position, "a position"
    if question.kind in ("at", "with"):
        return answers.name_in(Speller(_members(program, question))), "a name"
    if question.atom and any(isinstance(arg, Var) for arg in question.atom.args):
        return answers.names_in(Speller(program.individuals)), "a list of names"
    return answers.truth, "yes, no or unknown"


def judge(case: Case, result: Result, said: str, form: Form, deadline: Deadline) -> Judged:
    """`result` is `answered`, `ambiguous` or `unsat`, and `said` is spelled by `form`."""
    evidence = result.evidence
    if result.status == "unsat":
        return _wrong("the statements contradict each other", evidence.get("conflict", ()))
    if result.claim == "best_found":  # A better order might give another answer.
        raise deadline.error()
    if result.answer is not None:
        right = result.answer if "options" in evidence else form(result.answer) or result.answer
        if said == right:
            return Judged((), True)
        if said != UNDETERMINED and ("=" in right) != ("=" in said):
            raise InvalidError(f"{said} cannot be compared with the answer, which is {right}")
        return _wrong(f"the answer is {result.answer}, not {said}", _against(case, said, deadline))

    possible = [form(each) or each for each in evidence.get("possible_answers", ())]
    question = case.program.question if case.program else None
    if "options" in evidence:
        wanted = _QUALIFYING.get(question.kind if question else "", ("must", "yes"))
        verdict = evidence["options"].get(said)
        if verdict not in wanted:
            message = f"option {said} {_VERDICTS.get(verdict, 'is not settled')}"
            return _wrong(message, _against(case, said, deadline))
    elif said == UNDETERMINED:
        return Judged((), True)
    elif question is not None and question.kind == "holds":
        return _wrong("the statements do not settle it: some solutions say yes, and some no")
    elif said not in possible:
        if question is None and not evidence.get("possible_answers_complete"):
            return _wrong("the statements do not settle on one answer")
        conflict = _against(case, said, deadline)
        if conflict is not None or evidence.get("possible_answers_complete"):
            return _wrong(f"no solution gives {said}", conflict)
    return Judged((), False, next((each for each in possible if each != said), None))


def _value(answer: str, in_percent: bool, text: str) -> str | None:
    """Rational numbers are compared by value, and any other answer by its spelling."""
    if found := answers.numbers(text.replace("%", "") if in_percent else text):
        return found
    spellings = (plain(each).replace(" ", "") for each in (text, text.partition("=")[2]))
    return answer if answer and answer.replace(" ", "") in spellings else None


def _wrong(message: str, conflict: Any = None) -> Judged:
    grounds = [
        Violation("constraint", f"breaks {item['statement']}", item["statement"], item["text"])
        for item in conflict or ()
    ]
    return Judged((Violation("answer", message), *grounds))


def _against(case: Case, said: str, deadline: Deadline) -> list[Any] | None:
    """The statements that together rule the answer out; None if they do not."""
    program = case.program
    if program is None or program.is_logic or program.arrays is not None:
        return None
    supposed = _supposed(program, said)
    if supposed is None:
        return None
    constraints = (*program.constraints, supposed.model_copy(update={"span": _NOWHERE}))
    changes = {"constraints": constraints, "question": None, "preferences": ()}
    result = decide(Case(), program.model_copy(update=changes), deadline)
    if result.status != "unsat":
        return None
    return [item for item in result.evidence["conflict"] if item["text"] != ""]


def _supposed(program: Program, said: str) -> Constraint | None:
    """What a solution that gives this answer would have to meet."""
    question = program.question
    if question is None or said == UNDETERMINED:
        return None

    def at(entity: Any, place: int) -> Constraint | None:
        position = program.width + 1 - place if question.reverse else place
        exists = 1 <= place <= program.width
        return Constraint(op="position", args=(entity, position)) if exists else None

    if question.kind == "where":
        return at(question.entity, int(said))
    if question.position is not None:
        return at(_members(program, question)[said], question.position)
    if question.entity is not None:
        return Constraint(op="same", args=(question.entity, _members(program, question)[said]))
    chosen = [option.constraint for option in question.options if option.label == said]
    constraint = chosen[0] if chosen else question.constraint
    is_denied = question.kind == "cannot" or (said == "no" and not chosen)
    return Constraint(op="not", args=(constraint,)) if constraint and is_denied else constraint


def _members(program: Program, question: Question) -> dict[str, str]:
    """Whoever could be the answer, by the name that an answer shows."""
    for group in program.groups:
        if group.name == question.group:
            return dict(zip(group.labels or group.members, group.members, strict=True))
    return {name: name for name in map(program.name, range(program.size))}


def _options(case: Case) -> dict[str, str]:
    """Each label with the option's own words, if it has any."""
    reading, question = case.reading, case.program.question if case.program else None
    spans = [s.span for s in reading.sentences if s.role == "option"] if reading else []
    texts = [reading.text[start:end] for start, end in spans] if reading else []
    words = dict(filter(None, map(answers.option_words, texts)))
    if question is None:
        return words
    by_label = {plain(label): text for label, text in words.items()}
    return {
        option.label: by_label.get(plain(option.label)) or option.answer or ""
        for option in question.options
    }
