"""Takes lines apart by scale, and turns them round to count from the other end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from vfr_fast.program.question import Question
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.ordering.interpreting import Interpreter
from vfr_fast.reading.ordering.lines import Line
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, core
from vfr_fast.reading.ordering.scales.kinship import Usage


def pieces_of(line: Line, aspect: str) -> list[Line]:
    """A clue about several scales or events, as one line for each of the facts that it joins."""
    if line.role != "clue" or len(line.named(aspect)) < 2 or line.source is None:
        return [line]
    (meaning,), names, context, recent = line.source
    context, pieces = replace(context, recent=recent), []
    for fact in _facts(meaning):
        interpreter = Interpreter(context, names, line.span)
        try:
            constraints = interpreter.facts(fact)
        except NotUnderstoodError:
            return [line]
        context.recent = interpreter.recent
        pieces.append(Line(line.span, "clue", constraints, topics=interpreter.topics))
    whole = {each for piece in pieces for each in piece.constraints}
    return pieces if whole == set(line.constraints) else [line]


def _facts(meaning: Meaning) -> Iterator[Meaning]:
    if meaning[0] == "and":
        for part in meaning[1:]:
            yield from _facts(part)
    elif meaning[0] == "is" or core(meaning) is not meaning:
        yield from ((*meaning[:-1], fact) for fact in _facts(meaning[-1]))
    else:
        yield meaning


def usage_of(
    scale: str, lines: Sequence[Line], words: Mapping[Span, list[str]], size: int
) -> Usage:
    own = [line for line in lines if ("scale", scale) in line.topics]
    clues = [line for line in own if line.role == "clue"]
    facts = [each for line in clues for each in line.constraints]
    linked = {arg for each in facts for arg in each.args if type(arg) is str}
    # "Older than all the others" links them all, and orders only one.
    is_star = size > 2 and any(len({each.args[at] for each in facts}) == 1 for at in (0, -1))
    suffices = len(linked) == size and len(facts) >= size - 1 and not is_star
    # An option is on the scale because of the question's words.
    if any(line.role == "option" for line in own):
        own += [line for line in lines if line.role == "question"]
    events = {name for line in own for name in line.named("event")}
    said = {word for line in own for word in words[line.span]}
    return Usage(scale, len(clues), suffices, events, pairs_in(clues), said)


def pairs_in(lines: Sequence[Line]) -> set[tuple[object, ...]]:
    """The entities that the clues compare, the one nearer to position 1 first."""
    facts = [each for line in lines if line.role == "clue" for each in line.constraints]
    return {each.args for each in facts if each.op in ("before", "next")}


def mirrored(constraint: Constraint, size: int) -> Constraint:
    """The same constraint, with positions counted from the other end."""
    args = constraint.args
    if constraint.op in ("before", "after", "next", "type_before"):
        args = args[::-1]
    elif constraint.op == "position" and isinstance(args[1], int):
        args = (args[0], size + 1 - args[1])
    else:
        args = tuple(mirrored(arg, size) if type(arg) is Constraint else arg for arg in args)
    return Constraint(op=constraint.op, args=args, span=constraint.span)


def mirrored_question(question: Question, line: Line, size: int) -> Question:
    """The question, with the part of it that the line holds turned round."""

    def changes() -> Iterator[tuple[str, object]]:
        options = [
            each.model_copy(update={"constraint": mirrored(each.constraint, size)})
            if each.span == line.span and each.constraint
            else each
            for each in question.options
        ]
        yield "options", tuple(options)
        if line.role == "question" and question.constraint:
            yield "constraint", mirrored(question.constraint, size)
        elif line.role == "question" and not options:
            yield "reverse", not question.reverse

    return question.model_copy(update=dict(changes()))
