"""The grammar of clues: verbs, negation, clauses and the connectives between them."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.meanings import (
    Meaning,
    both,
    core,
    during,
    either,
    negated,
    toward,
    within,
)
from vfr_fast.reading.ordering.words.vocabulary import FIRST, LAST, Pole

# Verbs by which a step has its turn, so that waiting for another step puts it later.
_OF_A_TURN = frozenset({"any", "start", "finish", "perform", "visit", "make", "release"})


def add_statements(grammar: Grammar) -> None:
    _add_verbs(grammar)
    _add_dependencies(grammar)
    _add_clauses(grammar)
    _add_counts(grammar)
    _add_connectives(grammar)


def _add_verbs(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("verb", "~BE", lambda: "any")
    rule("verb", "VERB [~PARTICLE]")
    rule("verb", "~BE [~ADVERB|QUANTIFIER] VERB [~PARTICLE]")
    rule("verb", "~BE [~ADVERB|QUANTIFIER] ~POSTURE", lambda: "any")

    rule("action", "TRANSITIVE <who>", toward)
    rule("action", "[~BE] PASSIVE <who>", toward)
    rule("action", "[~BE] TRAILS <who>", _trails)
    rule("action", "[~BE] ~DIRECTLY TRANSITIVE|TRAILS <who>", _directly)
    rule("action", "TRANSITIVE|TRAILS <who> immediately|directly", _directly)
    rule("action", "WINS", lambda pole: ("at", pole, 1))
    rule("action", "WINS the SETTING", lambda pole, name: ("setting", name, ("at", pole, 1)))
    rule("action", "~OCCUPIES <spot>")
    rule("action", "MEASURES <amount> than <who>", _measured)
    rule("action", "MEASURES the [<ordinal>] most", lambda pole, k: ("at", pole, k or 1))
    rule("action", "MEASURES the [<ordinal>] least", lambda p, k: ("at", p.opposite(), k or 1))
    rule("amount", "more", lambda: True)
    rule("amount", "less", lambda: False)

    rule("denial", "~DENIAL", lambda: True)
    rule("denial", "~DENIABLE_AUXILIARY|BE [also] not|never", lambda: True)
    rule("predicate", "<verb> <complements>", during)
    rule("predicate", "<action>")
    rule("predicate", "~AUXILIARY|ADVERB <predicate>")
    rule("predicate", "~AUXILIARY ~QUANTIFIER <predicate>")
    rule("predicate", "should <verb> <complements>", _expected)
    rule("predicate", "<denial> [<verb>] <denied>", lambda _, e, x: during(e, negated(x)))
    rule("predicate", "<denial> [<verb>] as|so ADJECTIVE as <one> [is|are]", _short_of)
    rule("predicate", "<denial> ~POSTURE <denied>", lambda _, said: negated(said))
    rule("predicate", "<denial> <action>", lambda _, action: negated(action))
    rule("predicate", "<denial> [<verb>] <denied> [,] but <complement>", _not_but)
    rule("predicates", "<predicate> [~AFTERTHOUGHT]")
    rule("predicates", "<predicate> [,] and|but|yet <predicates>", _as_well)


def _expected(event: str, said: Meaning) -> Meaning:
    return ("doubt", '"should" was taken as a rule, and not a forecast', during(event, said))


def _as_well(one: Meaning, other: Meaning) -> Meaning:
    """To say "was first but is last" tells of a change, and is no contradiction."""
    first, then = core(one), core(other)
    moves = first[0] == then[0] == "at"
    overtakes = first[0] == then[0] == "toward" and then[-1][0] == "pronoun"
    if (moves or overtakes) and first[1].scale == then[1].scale:
        return ("doubt", "two places were taken to hold at one time", both(one, other))
    return both(one, other)


def _trails(pole: Pole, who: Meaning) -> Meaning:
    return ("doubt", '"follow" was not taken to mean "directly follow"', toward(pole, who))


def _directly(pole: Pole, who: Meaning) -> Meaning | None:
    # "Just beat" is about the margin.
    return toward(pole, who, 1) if pole.scale == "sequence" else None


def _measured(pole: Pole, more: bool, who: Meaning) -> Meaning:
    return toward(pole if more else pole.opposite(), who)


def _short_of(_: bool, event: str | None, pole: Pole, who: Meaning) -> Meaning:
    return during(event, toward(pole.opposite(), who))


def _not_but(_: bool, event: str | None, denied: Meaning, stated: Meaning) -> Meaning:
    return during(event, both(negated(denied), stated))


def _add_dependencies(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("done", "<who> [both|all] ~BE [both|all] ~DONE")
    rule("done", "<who> has|have [both|all] [been] ~DONE")
    rule("done", "<who> ~FINISHES")
    rule("awaited", "<done>")
    rule("awaited", "<who>")
    rule("predicate", "~NEEDS <who> [first]", _needs)
    rule("predicate", "~NEEDS <who> to [be] ~DONE|FINISHES [first]", _needs)
    rule("predicate", "~BE ~NEEDED <who>", _needs)
    rule("predicate", "~ENABLES <who>", _enables)
    rule("predicate", "~BE ~ENABLING <who>", _enables)
    rule("predicate", "~<denial> <verb> until|till [after] <awaited>", _proceeds)
    rule("predicate", "~<denial> <verb> before <done>", _proceeds)
    rule("predicate", "wait|waits until|till [after] <awaited>", _needs)
    rule("predicate", "[only] <verb> [only] after|once <done>", _proceeds)
    rule("predicate", "can only <verb> after|once|when <done>", _proceeds)
    rule("predicate", "can <verb> only after|once|when <done>", _proceeds)
    rule("predicate", "[can] only <verb> after <who>", lambda e, who: during(e, _needs(who)))
    rule("predicate", "[can] <verb> only after <who>", lambda e, who: during(e, _needs(who)))
    rule("predicate", "[be] ~DONE|FINISHES before <who> [can] start|starts|begin|begins", _enables)
    rule("clause", "once|after <done> , <who> [can|will] <verb>", _follows_on)
    rule("clause", "before <who> can ~<verb> , <who> ~AUXILIARY [be] ~DONE|FINISHES", _awaits)


def _needs(who: Meaning) -> Meaning:
    return ("stated", toward(LAST, who))


def _proceeds(event: str, who: Meaning) -> Meaning:
    """To leave once Kim is done is not to leave after her, nor to arrive after her."""
    if event in _OF_A_TURN:
        return _needs(who)
    return ("doubt", "a wait was taken to order one event", during(event, _needs(who)))


def _follows_on(earlier: Meaning, later: Meaning, event: str) -> Meaning:
    return ("is", later, _proceeds(event, earlier))


def _enables(who: Meaning) -> Meaning:
    return ("stated", toward(FIRST, who))


def _awaits(later: Meaning, earlier: Meaning) -> Meaning:
    # "Before Kim or Lee can start" holds for each of them.
    return ("is", ("and", *later[1:]) if later[0] == "or" else later, _needs(earlier))


def _add_clauses(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", "<who> [~QUANTIFIER] <predicates>", lambda who, said: ("is", who, said))
    rule("clause", "<one> -|—|: <complements>", lambda who, said: ("is", who, said))
    rule("clause", "<one> <complement>", _without_verb)
    rule("clause", "<one> , who|which <predicates> , <predicates>", _with_aside)
    rule("clause", "<who> <predicate> , who|which <predicates>", _with_relative)
    rule("clause", "<place> [<setting>] <verb> <one>", _inverted)
    rule("clause", "<relation> <verb> <one>", lambda said, e, who: _inverted(said, None, e, who))
    rule("clause", "[either] <who> <predicate> [,] but not both", _exactly_one)
    rule("clause", "<one> and <one> <verb> <steps> apart", _steps_apart)
    rule("clause", "<one> and <one> [~AUXILIARY] <verb> ~TOGETHER", _together)
    rule("clause", "<one> and <one> ~<denial> [<verb>] ~TOGETHER", _not_together)


def _without_verb(who: Meaning, said: Meaning) -> Meaning | None:
    # A longer stretch might hold a verb that is not understood: "Kim bowed before Lee".
    return ("is", who, said) if who[0] == "name" and who[2] == 1 else None


def _with_aside(who: Meaning, aside: Meaning, said: Meaning) -> Meaning:
    return ("stated", ("is", who, both(aside, said)))


def _with_relative(who: Meaning, said: Meaning, more: Meaning) -> Meaning | None:
    """The clause is about the name that ends the predicate, if it has just that one."""
    last = said
    while last[0] in ("event", "stated", "doubt", "toward", "apart"):
        last = last[-1]
    return ("stated", both(("is", who, said), ("is", last, more))) if last[0] == "name" else None


def _inverted(said: Meaning, setting: Meaning | None, event: str, who: Meaning) -> Meaning:
    if said[0] in ("noun", "at") and event == "any":
        said = ("listing", said)
    return ("is", who, during(event, within(setting, said)))


def _exactly_one(who: Meaning, said: Meaning) -> Meaning | None:
    if who[0] != "or" or len(who) != 3:
        return None
    return ("xor", ("is", who[1], said), ("is", who[2], said))


def _apart(left: Meaning, right: Meaning, gap: int) -> Meaning:
    return ("is", left, ("apart", gap, right))


def _steps_apart(left: Meaning, right: Meaning, event: str, gap: int) -> Meaning:
    return during(event, _apart(left, right, gap))


def _together(left: Meaning, right: Meaning, event: str | None) -> Meaning:
    return during(event, _apart(left, right, 1))


def _not_together(left: Meaning, right: Meaning, event: str | None) -> Meaning:
    return negated(_together(left, right, event))


def _add_counts(grammar: Grammar) -> None:
    """Such as "only two finished ahead of Kim" and "one seat is between Kim and Lee"."""
    rule = grammar.rule
    rule("some", "[~EXACTLY] <number> [other] [<noun>]", lambda k, noun: (k, noun))
    rule("some", "[~EXACTLY] <number> ~FLOOR", lambda k: (k, None))
    rule("some", "~NOBODY", lambda: (0, None))
    rule("some", "no [other] <noun>", lambda noun: (0, noun))
    rule("region", "<way>", lambda way: toward(*way))
    rule("region", "<than>", lambda way: toward(*way))
    rule("region", "[in] between <one> and <one>", lambda a, b: ("between", a, b))
    rule("clause", "<some> [~AUXILIARY] <verb> <region> [<setting>]", _counted_in)
    rule("clause", "there ~BE <some> [VERB] <region>", _counted)
    rule("clause", "there ~BE <some> ~POSTURE <region>", lambda n, where: _counted(n, None, where))
    rule("clause", "<some> TRANSITIVE <one>", lambda n, p, who: _counted(n, None, toward(p, who)))
    rule("clause", "<one> [~EXACTLY] has|had <some> RELATION him|her|it|them", _has_counted)


def _counted(some: Meaning, event: str | None, region: Meaning) -> Meaning | None:
    count, noun = some
    if region[0] == "between":
        return within(noun, during(event, _apart(region[1], region[2], count + 1)))
    _, pole, _, who = region
    if who[0] not in ("name", "pronoun"):
        return None
    return within(noun, ("is", who, during(event, ("at", pole, count + 1))))


def _counted_in(
    some: Meaning, event: str, region: Meaning, setting: Meaning | None
) -> Meaning | None:
    counted = _counted(some, event, region)
    return counted and within(setting, counted)


def _has_counted(who: Meaning, some: Meaning, pole: Pole) -> Meaning | None:
    return _counted(some, None, toward(pole, who))


def _add_connectives(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clauses", "<clause>")
    rule("clauses", "<clause> [,] ~JOINER [also] <clauses>", both)
    rule("clauses", "<clause> , <clauses>", both)
    # Under a connective, a comma would leave its scope open.
    rule("tight", "<clause>")
    rule("tight", "<clause> and <tight>", both)
    rule("condition", "<tight>")
    rule("condition", "<clause> or <clause>", either)

    rule("logic", "<clauses>")
    rule("logic", "if|whenever <condition> , [then] <condition>", _implies)
    rule("logic", "if <condition> then <condition>", _implies)
    rule("logic", "<clause> [,] if <condition>", lambda then, given: _implies(given, then))
    rule("logic", "<clause> [,] only if <condition>", _implies)
    rule("logic", "<clause> [,] if and only if <clause>", lambda a, b: negated(("xor", a, b)))
    rule("logic", "<clause> [,] unless <condition>", lambda a, b: _implies(negated(b), a))
    rule("logic", "unless <condition> , <clause>", lambda a, b: _implies(negated(a), b))
    rule("logic", "[either] <clause> [,] or [else] <clause>", either)
    rule("logic", "[either] <clause> [,] or <clause> [,] but not both", lambda a, b: ("xor", a, b))
    rule("logic", "it ~BE not ~TRUE that <clause>", negated)
    rule("logic", "it ~BE false that <clause>", negated)
    rule("statement", "<logic>")
    rule("statement", "<logic> ; [~JOINER] <statement>", both)


def _implies(given: Meaning, then: Meaning) -> Meaning:
    return ("implies", given, then)
