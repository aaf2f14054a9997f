"""Builds the program's question from what was asked and from the options."""

from collections.abc import Sequence
from typing import NamedTuple

from vfr_fast.program.question import Option, Question, QuestionKind
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.english.sentences import Passage
from vfr_fast.reading.ordering.interpreting import Interpreter
from vfr_fast.reading.ordering.lines import Line
from vfr_fast.reading.ordering.meanings import Meaning, NotUnderstoodError, core, negated
from vfr_fast.reading.ordering.words.vocabulary import FIRST

# What options with no question mean.
WHICH_MUST: Meaning = ("which", "must")

_KINDS: dict[str, QuestionKind] = {"could": "could", "false": "could", "cannot": "cannot"}
ANSWER_FORMS = frozenset({"name", "pronoun", "place", "number", "truth", "list", "none"})


class Asked(NamedTuple):
    meaning: Meaning
    names: Sequence[str]
    passage: Passage
    line: Line
    follows_clues: bool


def is_general(asked: Meaning) -> bool:
    """Whether it asks for the whole order, and in no particular direction."""
    return asked[0] == "order" and bool(core(asked[1])[1] == FIRST)


def open_question(
    asked: Meaning, entities: tuple[str, ...], interpreter: Interpreter, span: Span
) -> Question:
    """The question of a text without options. Some are put as a choice among all the answers."""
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
    if kind == "how many":
        counts = range(len(entities) - (core(asked[1])[0] == "between"))
        return _choice({str(k): _so_many(asked[1], k, interpreter) for k in counts}, span)
    if kind == "among":
        names = [interpreter.entity(who) for who in asked[2:]]
        return _choice({name: _foremost(asked, name, interpreter) for name in names}, span)
    if asked[1] != "must":
        raise NotUnderstoodError("without options, it may have several answers")
    if core(asked[2])[0] in ("at", "middle"):
        position = interpreter.constraint(asked[2], "", False).args[1]
        assert isinstance(position, int)
        return Question(kind="at", position=position, span=span)
    said = _of_one(asked[2], interpreter)
    others = [name for name in entities if name not in _named_in(said, interpreter)]
    answers = {name: interpreter.constraint(said, name, False) for name in others}
    if answers:
        answers.setdefault(
            "nobody", interpreter.make("not", interpreter.make("or", *answers.values()))
        )
    return _choice(answers, span)


def _choice(answers: dict[str, Constraint], span: Span) -> Question:
    if not answers:
        raise NotUnderstoodError("no entity is left to be the answer")
    options = [Option(label=label, constraint=c, span=span) for label, c in answers.items()]
    return Question(kind="must", options=tuple(options), span=span)


def _of_one(said: Meaning, interpreter: Interpreter) -> Meaning:
    """A relation to a named entity, which the question takes just one entity to have."""
    if core(said) is not said:
        return (*said[:-1], _of_one(said[-1], interpreter))
    if said[0] == "and" and all(core(part)[0] == "toward" for part in said[1:]):
        interpreter.doubts.append("the question was taken to have just one answer")
        return said
    if said[0] not in ("toward", "apart", "between") or said[-1][0] != "name":
        raise NotUnderstoodError("without options, it may have several answers")
    if said[0] != "toward":
        interpreter.doubts.append("the question was taken to have just one answer")
    elif said[2] is None:
        interpreter.doubts.append("the question was taken to ask for the very next one")
        return (*said[:2], 1, said[3])
    return said


def _named_in(said: Meaning, interpreter: Interpreter) -> list[str]:
    inner = core(said)
    if inner[0] == "and":
        return [name for part in inner[1:] for name in _named_in(part, interpreter)]
    whos = inner[1:] if inner[0] == "between" else inner[-1:]
    return [interpreter.entity(who) for who in whos if type(who) is tuple and who[0] == "name"]


def _so_many(region: Meaning, count: int, interpreter: Interpreter) -> Constraint:
    return interpreter.constraint(_holding(region, count), "", False)


def _holding(region: Meaning, count: int) -> Meaning:
    """The statement that so many entities are in the region."""
    if core(region) is not region:
        return (*region[:-1], _holding(region[-1], count))
    if region[0] == "between":
        return ("is", region[1], ("apart", count + 1, region[2]))
    return ("is", region[-1], ("at", region[1], count + 1))


def _foremost(asked: Meaning, name: str, interpreter: Interpreter) -> Constraint:
    forward = interpreter.start_of(asked[1])
    others = [other for who in asked[2:] if (other := interpreter.entity(who)) != name]
    if len(others) != len(asked) - 3:
        raise NotUnderstoodError("it is not one of those that the question names")
    pairs = [(name, other) if forward else (other, name) for other in others]
    return interpreter.make("and", *[interpreter.make("before", *pair) for pair in pairs])


def choice_question(asked: Meaning, options: list[Option], span: Span) -> Question:
    kind = _KINDS.get(asked[1], "must") if asked[0] in ("which", "who") else "must"
    return Question(kind=kind, options=tuple(options), span=span)


def unmoded(asked: Meaning) -> Meaning:
    """What is left of "who cannot be first?" without its "cannot"."""
    inner: Meaning = asked[2] if asked[0] == "which" and len(asked) > 2 else asked
    return inner


def option_constraint(
    asked: Meaning, option: Meaning, earlier: list[Option], ours: Interpreter, theirs: Interpreter
) -> Constraint | None:
    """What an option claims. `ours` interprets the option's words and `theirs` the question's."""
    if unmoded(asked) is not asked and option[0] not in ("none", "truth"):
        claim = option_constraint(asked[2], option, earlier, ours, theirs)
        return ours.make("not", claim) if asked[1] == "false" else claim
    kind, form = asked[0], option[0]
    is_must = kind not in ("which", "who") or asked[1] == "must"
    if option == ("truth", "unknown") and is_must:
        return None
    if form == "none" or (option == ("truth", "unknown") and earlier):
        return _none_of(earlier, kind != "which" and is_must, ours)
    if kind == "which" and form == "list":
        whole = _in_order(option, ("at", FIRST, 1), ours, theirs)
        return ours.make("not", whole) if asked[1] == "false" else whole
    if form not in ANSWER_FORMS and kind != "holds":
        return ours.constraint(negated(option) if asked[1] == "false" else option, "", False)
    if kind == "who" and form == "name":
        name, said = ours.entity(option), asked[2]
        if core(said)[0] in ("toward", "apart", "between") and name in _named_in(said, theirs):
            first = ours.make("position", name, 1)
            return ours.make("and", first, ours.make("not", first))  # Nobody is beside themselves.
        return theirs.constraint(negated(said) if asked[1] == "false" else said, name, False)
    if kind == "among" and form == "name":
        return _foremost(asked, ours.entity(option), theirs)
    if kind == "how many" and form == "number":
        return _so_many(asked[1], option[1], theirs)
    if kind == "holds" and form == "truth":
        return theirs.constraint(asked[1] if option[1] == "yes" else negated(asked[1]), "", False)
    if kind == "where" and form in ("number", "place"):
        return theirs.constraint(_placed(asked[2], option), theirs.entity(asked[1]), False)
    if kind == "order" and form == "list":
        return _in_order(option, asked[1], ours, theirs)
    raise NotUnderstoodError("it is not the kind of answer that the question asks for")


def _none_of(earlier: list[Option], exclusive: bool, ours: Interpreter) -> Constraint | None:
    """Among answers that exclude each other, it holds when they all fail. Among statements it
    holds when none is certain, which is what an option without a constraint means."""
    ours.doubts.append("an option was taken to mean that none of those before it qualifies")
    claims = [option.constraint for option in earlier if option.constraint]
    return ours.make("not", ours.make("or", *claims)) if exclusive and claims else None


def _in_order(
    option: Meaning, start: Meaning, ours: Interpreter, theirs: Interpreter
) -> Constraint:
    names = [ours.entity(who) for who in option[1:]]
    if len(set(names)) != len(names) or len(names) != ours.size:
        raise NotUnderstoodError("it does not list each entity once")
    names = names if theirs.start_of(start) else names[::-1]
    return ours.make("and", *[ours.make("position", e, k) for k, e in enumerate(names, 1)])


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
