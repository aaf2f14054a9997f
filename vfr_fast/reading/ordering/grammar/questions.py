"""The grammar of questions and options.

A question means ("ask", given, asked), where `given` is None or the statement of "if ...,", and
`asked` is one of:
    ("who", mode, predicate)    mode is "must" or "could"
    ("where", who, place)       `place` is the first place, counted the way that is asked
    ("holds", statement)
    ("which", mode)             which option "must", "could", "cannot" hold, or is "false"
    ("which", mode, asked)      the same, of options that answer `asked`
    ("among", place, who, ...)  which of these is nearest to that first place
    ("how many", predicate)     how many are on one side of an entity, or between two
    ("order", place)            see requests.py

An option means a statement, ("name", ...), ("place", predicate), ("number", k), ("truth", value),
("none",) or ("list", who, ...).
"""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.meanings import Meaning, during, mentions, within
from vfr_fast.reading.ordering.words.vocabulary import FIRST, FLOOR_ONE, Pole

_WHOLE_ORDER: Meaning = ("order", ("at", FIRST, 1))


def add_questions(grammar: Grammar) -> None:
    _add_who_and_where(grammar)
    _add_truth(grammar)
    _add_options(grammar)
    rule = grammar.rule
    rule("question", "[~ASKING] <asked>", lambda asked: ("ask", None, asked))
    rule("question", "if <tight> , [then] <asked>", lambda given, asked: ("ask", given, asked))
    rule("sentence", "<statement>")
    rule("sentence", "<question>")
    rule("sentence", "[now] suppose|assume [also] [that] <statement>", _supposed)
    rule("sentence", "~OPENER [,] <sentence>")


def _supposed(statement: Meaning) -> Meaning:
    return ("doubt", "what is supposed was taken to be so", statement)


def _add_who_and_where(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("wh", "who|what|which", lambda: ())
    rule("wh", "what|which <noun>")
    rule("wh", "who|which [one] of|among <group>")
    rule("wh", "which [one] of the following [<noun>]", lambda noun: noun or ())
    rule("wh", "of|among <group> , who|which [one]")
    rule("asked", "<wh> <predicate>", lambda wh, said: ("who", "must", within(wh, said)))
    rule("asked", "whos|whats <complement>", lambda said: ("who", "must", said))
    rule("asked", "which ones <complement>", lambda said: ("who", "must", said))
    rule("asked", "<wh> could|can <predicate>", lambda wh, said: ("who", "could", within(wh, said)))
    rule("asked", "<wh> do|does|did|should i|we|you VERB <complement>", _done_by_us)
    rule("asked", "<wh> should <verb> <complement>", _done_by_us)
    rule("asked", "name|identify <spot>", lambda said: ("who", "must", said))
    rule("asked", "how many [<noun>] <verb> <region>", _how_many)
    rule("asked", "who|which <verb> <extreme> ,|:|-|— <one> or <one>", _of_two)
    rule("extreme", "<comparative>")
    rule("extreme", "<end_named>")

    rule("what_place", "where", lambda: FIRST)
    rule("what_place", "[in|at|on] what|which ~SLOT", lambda: FIRST)
    rule("what_place", "[in|at|on] what|which ~FLOOR", lambda: FLOOR_ONE)
    rule("counting", "[,] [counting] from the END")
    rule("what_place", "[in|at|on] what|which ~SLOT <counting>")
    rule("asked", "<what_place> ~BE|AUXILIARY <one> [<verb>] [in|on|at] [<counting>]", _where)
    rule("asked", "what ~BE <one> 's position|place|rank [<counting>]", _position_of)
    rule("asked", "what ~BE the position|place|rank of <one> [<counting>]", _position_of)


def _done_by_us(wh: Meaning, event: str, said: Meaning) -> Meaning:
    return ("who", "must", within(wh, during(event, said)))


def _how_many(noun: Meaning | None, event: str, region: Meaning) -> Meaning | None:
    return ("how many", within(noun, during(event, region))) if region[-1][0] == "name" else None


def _of_two(event: str, end: Pole, one: Meaning, other: Meaning) -> Meaning:
    return ("among", during(event, ("at", end, 1)), one, other)


def _where(pole: Pole, who: Meaning, event: str | None, end: Pole | None) -> Meaning:
    return ("where", who, during(event, ("at", end or pole, 1)))


def _position_of(who: Meaning, end: Pole | None) -> Meaning:
    return _where(FIRST, who, None, end)


def _add_truth(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("asked", "is|are|was|were <one> [VERB] <complements>", _holds)
    rule("asked", "is|are|was|were <one> ~POSTURE <complements>", lambda a, b: _holds(a, None, b))
    rule("asked", "do|does|did|will <one> <predicate>", lambda who, said: _holds(who, None, said))
    rule("asked", "is it ~TRUE that <logic>", lambda said: ("holds", said))
    rule("verdicts", "true|yes or false|no", lambda: ())
    rule("verdicts", "true , false [,] or uncertain|unknown", lambda: ())
    rule("asked", "~<verdicts> :|,|-|— <logic>", lambda said: ("holds", said))

    rule("which", "which|what [one] [~TEXT|CLAIM]", lambda: ())
    rule("which", "which [one] of these|those|them [~TEXT|CLAIM]", lambda: ())
    rule("which", "which [one] of the [following] [~TEXT|CLAIM] [below]", lambda: ())
    rule("mode", "~BE [definitely|necessarily|certainly|always] ~TRUE", lambda: "must")
    rule("mode", "must [also] be ~TRUE", lambda: "must")
    rule("mode", "has to be ~TRUE", lambda: "must")
    rule("mode", "[must] [logically] follows|follow|holds|hold", lambda: "must")
    rule("mode", "can be concluded|deduced|inferred", lambda: "must")
    rule("mode", "could|can|might|may be ~TRUE", lambda: "could")
    rule("mode", "~BE possible", lambda: "could")
    rule("mode", "cannot|can't|cant be ~TRUE", lambda: "cannot")
    rule("mode", "can|could not be ~TRUE", lambda: "cannot")
    rule("mode", "must be ~FALSE", lambda: "cannot")
    rule("mode", "~BE ~FALSE", lambda: "cannot")
    rule("mode", "~BE impossible", lambda: "cannot")
    rule("mode", "could|can|might be ~FALSE", lambda: "false")
    rule("asked", "~<which> <mode>", lambda mode: ("which", mode))
    rule("mode", "~BE not necessarily ~TRUE", lambda: "false")
    rule("mode", "~BE not possible", lambda: "cannot")
    rule("asked", "each|all|any [one] of the following <mode> [,] except", _except)
    rule("asked", "~<which> could|can be the order", lambda: ("which", "could", _WHOLE_ORDER))
    rule("asked", "~<which> ~BE a possible order", lambda: ("which", "could", _WHOLE_ORDER))
    rule("asked", "choose|pick|select the ~TRUE ~TEXT|CLAIM", lambda: ("which", "must"))


def _holds(who: Meaning, event: str | None, said: Meaning) -> Meaning | None:
    # "Is Kim first or last?" may want "first", and not "yes".
    return None if mentions(said, "or") else ("holds", ("is", who, during(event, said)))


def _except(mode: str) -> Meaning:
    opposite = {"could": "cannot", "cannot": "could", "must": "false", "false": "must"}
    return ("which", opposite[mode])


def _add_options(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("option", "<statement>")
    rule("option", "<one>")
    rule("option", "<place>", lambda place: ("place", place))
    rule("option", "<number>", lambda k: ("number", k))
    rule("option", "TRUTH", lambda value: ("truth", value))
    rule("option", "<one> <listed>", lambda who, rest: ("list", who, *rest))
    rule("listed", ",|> [then|and] <one> [<listed>]", lambda who, rest: (who, *(rest or ())))
    rule("listed", "and <one>", lambda who: (who,))
