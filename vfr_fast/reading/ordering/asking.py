"""Builds the program's question from what was asked and from the options."""

from vfr_fast.program.question import Option, Question, QuestionKind
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.ordering.interpreting import Interpreter
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, core, negated

# What options with no question mean.
WHICH_MUST: Meaning = ("which", "must")

_KINDS: dict[str, QuestionKind] = {"could": "could", "false": "could", "cannot": "cannot"}
_ANSWER_FORMS = frozenset({"name", "pronoun", "place", "number", "truth", "list"})


def open_question(asked: Meaning, interpreter: Interpreter, span: Span) -> Question:
    """The question of a text without options."""
    kind = asked[0]
    if kind == "order":
        return Question(kind="order", reverse=not interpreter.start_of(asked[1]), span=span)
    if kind == "where":
        entity, forward = interpreter.entity(asked[1]), interpreter.start_of(asked[2])
        return Question(kind="where", entity=entity, reverse=not forward, span=span)
    if kind == "holds":
        constraint = interpreter.constraint(asked[1], "", False)
        return Question(kind="holds", constraint=constraint, span=span)
    if kind == "which":
        raise NotUnderstoodError("it asks for an option, and none were found")
    if asked[1] != "must" or core(asked[2])[0] not in ("at", "middle"):
        raise NotUnderstoodError("without options, only who is at one position can be asked")
    position = interpreter.constraint(asked[2], "", False).args[1]
    assert isinstance(position, int)
    return Question(kind="at", position=position, span=span)


def choice_question(asked: Meaning, options: list[Option], span: Span) -> Question:
    kind = _KINDS.get(asked[1], "must") if asked[0] in ("which", "who") else "must"
    return Question(kind=kind, options=tuple(options), span=span)


def option_constraint(
    asked: Meaning, option: Meaning, ours: Interpreter, theirs: Interpreter
) -> Constraint | None:
    """What an option claims. `ours` interprets the option's words and `theirs` the question's."""
    kind, form = asked[0], option[0]
    if option == ("truth", "unknown") and (kind not in ("which", "who") or asked[1] == "must"):
        return None
    if kind == "which" and form not in _ANSWER_FORMS:
        return ours.constraint(negated(option) if asked[1] == "false" else option, "", False)
    if kind == "who" and form == "name":
        return theirs.constraint(asked[2], ours.entity(option), False)
    if kind == "holds" and form == "truth":
        return theirs.constraint(asked[1] if option[1] == "yes" else negated(asked[1]), "", False)
    if kind == "where" and form in ("number", "place"):
        return theirs.constraint(_placed(asked[2], option), theirs.entity(asked[1]), False)
    if kind == "order" and form == "list" and len(option) == ours.size + 1:
        names = [ours.entity(who) for who in option[1:]]
        names = names if theirs.start_of(asked[1]) else names[::-1]
        return ours.make("and", *[ours.make("position", e, k) for k, e in enumerate(names, 1)])
    raise NotUnderstoodError("it is not the kind of answer that the question asks for")


def _placed(first_place: Meaning, option: Meaning) -> Meaning:
    """The option's place, where a bare number or ordinal counts the way that was asked."""
    if first_place[0] != "at":
        return (*first_place[:-1], _placed(first_place[-1], option))
    if option[0] == "number":
        return ("at", first_place[1], option[1])
    place: Meaning = option[1]
    if place[0] == "at" and place[1].scale == "sequence":
        pole = first_place[1]
        return ("at", pole if place[1].first else pole.opposite(), place[2])
    return place
