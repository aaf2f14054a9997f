"""Turns a draft into a Reading, and decides how far each sentence of it can be trusted."""

from collections.abc import Sequence

from vfr_fast.program import Constraint, Option, Program, Question
from vfr_fast.program.reading import Reading, Role, Sentence
from vfr_fast.reading.formalizing.check import Diagnostic
from vfr_fast.reading.formalizing.meaning import equivalent
from vfr_fast.reading.formalizing.task import Draft, Line, Task
from vfr_fast.reading.formalizing.wording import option_label


def account(task: Task, draft: Draft, diagnostics: Sequence[Diagnostic] = ()) -> Reading:
    """The rules' reading with the model's sentences in it. A faulted sentence is unread.

    Whether a sentence is confirmed is decided here, so that a caller who skips the check still
    cannot get a model's mistake certified.
    """
    rules = task.rules
    notes = {diagnostic.sentence: diagnostic.message for diagnostic in reversed(diagnostics)}
    sentences = list(rules.sentences)
    for number in task.asked:
        line = draft.lines.get(number)
        if line is None or line.unclear or line.malformed or number in notes:
            note = f"the model's reading was rejected: {notes.get(number, 'it gave none')}"
            sentences[number] = Sentence(sentences[number].span, "unread", (), "model", note)
        else:
            sentences[number] = _sentence(task, number, line)
    program = rules.program or Program(entities=task.scene.entities, source=rules.text)
    update = {
        "constraints": _constraints(task, program, sentences),
        "question": _question(task, draft, program.question, sentences),
    }
    repairs = tuple(r for number in sorted(draft.lines) for r in draft.lines[number].repairs)
    return Reading(
        rules.text,
        program.model_copy(update=update),
        tuple(sentences),
        task.scene.direction if rules.program is None else rules.direction,
        rules.doubts + (() if rules.program else ("a model chose the entities and their scale",)),
        rules.repairs + repairs,
    )


def _sentence(task: Task, number: int, line: Line) -> Sentence:
    span = task.rules.sentences[number].span
    if line.question:
        return Sentence(span, "question", (), "model")
    if not line.constraints:
        aside: Role = "entities" if task.names.mentioned(task.quote(number)) else "framing"
        return Sentence(span, aside, (), "model", "the model found no constraint in it")
    stated = task.rules_reading(number)
    agreed = stated and equivalent(stated, line.constraints, len(task.scene.entities))
    return Sentence(
        span,
        "option" if task.asked[number] == "option" else "clue",
        tuple(Constraint(op=c.op, args=c.args, span=span) for c in line.constraints),
        "confirmed" if agreed else "model",
    )


def _constraints(
    task: Task, program: Program, sentences: Sequence[Sentence]
) -> tuple[Constraint, ...]:
    """The model's constraints, and the rules' for the sentences that it was not asked about."""
    replaced = {c for number in task.asked for c in task.rules.sentences[number].constraints}
    kept = [c for c in program.constraints if c not in replaced]
    added = [c for n in task.asked if sentences[n].role == "clue" for c in sentences[n].constraints]
    return tuple(sorted(kept + added, key=lambda c: c.span or (0, 0)))


def _question(
    task: Task, draft: Draft, known: Question | None, sentences: Sequence[Sentence]
) -> Question | None:
    asking = [n for n in task.asked if sentences[n].role == "question"]
    asked = draft.lines[asking[0]].question if asking else None
    span = sentences[asking[0]].span if asking else None
    if isinstance(asked, Question):
        return asked.model_copy(update={"span": span})
    if known and not (known.options and "option" in task.asked.values()):
        return known
    options = {option.label: option for option in known.options} if known else {}
    for number, sentence in enumerate(sentences):
        label = option_label(task.quote(number))
        if sentence.role == "option" and label and label not in options:
            options[label] = Option(label=label, constraint=_all(sentence), span=sentence.span)
    if not options:
        return None
    return Question(
        kind=known.kind if known else asked or "must",
        options=tuple(options[label] for label in sorted(options)),
        span=known.span if known else span,
    )


def _all(sentence: Sentence) -> Constraint | None:
    if len(sentence.constraints) > 1:
        return Constraint(op="and", args=sentence.constraints, span=sentence.span)
    return next(iter(sentence.constraints), None)
