"""Holds a draft against the text. A diagnostic says what is wrong, never what would be right."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.program import Constraint, Question
from vfr_fast.program.printer import constraint_text
from vfr_fast.reading.formalizing.kinds import names_type
from vfr_fast.reading.formalizing.meaning import entails, entities_of
from vfr_fast.reading.formalizing.task import Draft, Line, Task
from vfr_fast.reading.formalizing.wording import asks_about_order, has_pronoun, mentions_order

Kind: TypeAlias = Literal["ungrounded", "unsupported", "missing", "malformed", "unclear"]
_Fault: TypeAlias = tuple[Kind, str, Constraint | None]


class Diagnostic(NamedTuple):
    """`sentence` is None for a line that quotes no sentence; `constraint` is the one at fault."""

    kind: Kind
    sentence: int | None
    message: str
    constraint: Constraint | None = None


def check(task: Task, draft: Draft) -> list[Diagnostic]:
    found = [Diagnostic("ungrounded", None, f"not in the text: {line}") for line in draft.strays]
    absent = "the reply was cut short" if draft.truncated else "a sentence was left out"
    for number in task.asked:
        if number in draft.lines:
            faults = _faults(task, number, draft.lines[number])
            found += (Diagnostic(kind, number, why, culprit) for kind, why, culprit in faults)
        else:
            found.append(Diagnostic("missing", number, absent))
    return found


def is_introductory(task: Task, number: int) -> bool:
    """Whether a sentence comes before any entity is named, or is the list that names them."""
    if task.asked[number] != "clue" or task.rules_reading(number):
        return False
    if _named_before(task, number):
        return False
    sentence = task.quote(number)
    return not task.names.mentioned(sentence) or task.names.lists_all(sentence)


def _faults(task: Task, number: int, line: Line) -> Iterator[_Fault]:
    if line.unclear:
        yield "unclear", "the sentence was found unclear", None
    elif line.malformed:
        for text in line.malformed:
            yield "malformed", f"{text!r} is not in the notation", None
    elif line.question:
        yield from _question_faults(task, number, line)
    elif stated := task.rules_reading(number):
        yield from _disagreements(stated, line.constraints, len(task.scene.entities))
    elif line.members or line.type_order:
        yield from _type_faults(task, number, line)
    elif is_introductory(task, number):
        for claim in line.constraints:
            yield "unsupported", f"an introduction does not say {constraint_text(claim)}", claim
    else:
        yield from _grounding_faults(task, number, line.constraints)


def _disagreements(
    stated: Sequence[Constraint], claims: Sequence[Constraint], size: int
) -> Iterator[_Fault]:
    refused = [claim for claim in claims if not entails(stated, [claim], size)]
    for claim in refused:
        if entities_of([claim]) <= entities_of(stated):
            yield "unsupported", f"the sentence does not say {constraint_text(claim)}", claim
        else:
            yield _ungrounded(claim)
    if not refused and not entails(claims, stated, size):
        yield "missing", "the sentence says more than was written", None


def _grounding_faults(task: Task, number: int, claims: Sequence[Constraint]) -> Iterator[_Fault]:
    """Where the rules have no reading, all that can be checked is who is named."""
    named = task.names.mentioned(task.quote(number))
    in_reach = _in_reach(task, number)
    for claim in claims:
        if not entities_of([claim]) <= in_reach:
            yield _ungrounded(claim)
        elif _compares_with_itself(claim):
            yield "unsupported", f"{constraint_text(claim)} compares an item with itself", claim
    if left_out := named - entities_of(claims):
        yield "missing", f"nothing was written about {', '.join(sorted(left_out))}", None
    elif not claims and (task.asked[number] == "option" or mentions_order(task.quote(number))):
        yield "missing", "nothing was written for a sentence that may bear on the order", None


def _type_faults(task: Task, number: int, line: Line) -> Iterator[_Fault]:
    """Again only the names can be checked."""
    sentence = task.quote(number)
    entities = {entity for entity, _ in line.members}
    types = {name for _, name in line.members}.union(line.type_order or ())
    named = task.names.mentioned(sentence)
    named_types = {name for name in task.scene.types if names_type(sentence, name)}
    if strangers := (entities - named) | (types - named_types):
        yield "ungrounded", f"the sentence does not name {', '.join(sorted(strangers))}", None
    elif left_out := (named - entities) | (named_types - types):
        yield "missing", f"nothing was written about {', '.join(sorted(left_out))}", None


def _question_faults(task: Task, number: int, line: Line) -> Iterator[_Fault]:
    has_options = "option" in task.asked.values() or any(
        sentence.role == "option" for sentence in task.rules.sentences
    )
    question, sentence = line.question, task.quote(number)
    named = task.names.mentioned(sentence)
    about: set[str] = set()
    if isinstance(question, Question):
        about = entities_of([question.constraint] if question.constraint else [])
        about.update(filter(None, [question.entity]))
        if has_options:
            yield "missing", "the question has options to choose from", None
        elif not asks_about_order(sentence):
            yield "unsupported", "the question does not ask about an order", None
        elif not about <= _in_reach(task, number):
            yield "ungrounded", "the question does not name that item", None
    elif not has_options:
        yield "unsupported", "the question has no options", None
    # "If Ana is first, who is last?" has a condition that the notation cannot hold.
    if named - about and not task.names.lists_all(sentence):
        yield "missing", f"nothing was written about {', '.join(sorted(named - about))}", None


def _ungrounded(claim: Constraint) -> _Fault:
    return "ungrounded", f"{constraint_text(claim)} names an item that the sentence lacks", claim


def _compares_with_itself(claim: Constraint) -> bool:
    names = [arg for arg in claim.args if isinstance(arg, str)]
    parts = [arg for arg in claim.args if isinstance(arg, Constraint)]
    return len(set(names)) < len(names) or any(map(_compares_with_itself, parts))


def _in_reach(task: Task, number: int) -> set[str]:
    """The entities that a sentence names or, with a pronoun, that were named last."""
    sentence = task.quote(number)
    earlier = _named_before(task, number) if has_pronoun(sentence) else set()
    return task.names.mentioned(sentence) | earlier


def _named_before(task: Task, number: int) -> set[str]:
    earlier = (task.names.mentioned(task.quote(other)) for other in reversed(range(number)))
    return next(filter(None, earlier), set())
