"""Makes room in the grammar for fillers: words that are not understood, and probably do not matter.

A "gap" is a run of them. It may stand for a verb, and go before a name or after a relation.
"""

from functools import partial
from itertools import pairwise

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.meanings import Meaning, both, core, either, negated, toward, within
from vfr_fast.reading.ordering.scales.labels import DAYS
from vfr_fast.reading.ordering.words.vocabulary import FLOOR_ONE

_ADJUNCT = "in|on|at|for|during|this|today|tonight|yesterday|tomorrow|by|as|with|from|of|to|too"
HELPER = "is|are|was|were|do|does|did|will|has|have|had|must"


def said_of(who: Meaning, said: Meaning) -> Meaning:
    return ("is", who, said)


def add_gaps(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("gap", "~?any [~<gap>]", lambda: ())
    rule("adjunct", f"{_ADJUNCT} [~<gap>]", lambda: ())
    rule("verb", "~<gap>", lambda: "any")
    rule("verb", "~<gap> and ~<gap>", lambda: "any")
    rule("noun", "~?any", lambda: ())
    _add_who(grammar)
    _add_complements(grammar)
    _add_predicates(grammar)
    _add_clauses(grammar)


def _add_who(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("one", "[~ARTICLE] NAME 's")
    rule("one", "my|our|your|his|her|their NAME")
    rule("one", "his", lambda: ("pronoun", "he"))
    rule("one", "hers", lambda: ("pronoun", "she"))
    rule("one", "the former", lambda: ("pronoun",))
    rule("who", "~<gap> <named>")
    rule("named", "NAME ['s]")
    rule("named", "NAME ['s] <and_more>", both)
    rule("named", "NAME ['s] <or_more>", either)
    rule("named", "either <one> <or_more>", either)
    rule("named", "neither <one> <nor_more>", lambda a, b: negated(either(a, b)))
    rule("named", "~THE_REST", lambda: ("rest",))
    rule("who", "anyone else", lambda: ("rest", "any"))
    rule("who", "them|they", lambda: ("those",))
    rule("way", "RELATION aforesaid", lambda pole: (pole, ("aforesaid",)))
    rule("relation", "[~LOOSELY] [in] between them", lambda: ("amid",))


def _add_complements(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("complement", "<place> [<setting>] ~<adjunct>", lambda place, where: within(where, place))
    rule("complement", "[in|at|on] the [very] <rank> ~<gap>")
    rule("complement", "[in|at|on] the <ordinal> ~FLOOR ~<gap>", _storey)
    rule("spot", "odd numbered", lambda: ("parity", 1))
    rule("spot", "even numbered", lambda: ("parity", 0))
    for day in DAYS:
        rule("spot", day, partial(tuple, ("day", day)))
    rule("complement", "<rank> up|out|off|through|across|over|home|into|down [~<gap>]")
    rule("complement", "<relation> ~<gap>", _before_gap)
    rule("complement", "<relation> ~<adjunct>")
    rule("complement", f"<relation> [both|all] {HELPER} [been] [~DONE]")


def _add_predicates(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("predicate", "~<gap> <predicate>")
    rule("predicate", "<complements>")
    rule("predicate", "~<gap> ,|and|but <complements>")
    rule("predicate", "~<gap> [,] and|but <predicate>")
    rule("predicate", "~<gap> , so|but|yet he|she|it <predicate>")
    rule("predicate", "~<gap> , so <predicate>")
    rule("predicate", "already|still <predicate>")
    rule("predicate", "[~<gap>] <complement> [,] and ~<gap>")
    rule("not_directly", "[,] but|though not ~DIRECTLY [~RELATION] [~<gap>]", lambda: ())
    rule("predicate", "<action> ~<not_directly>", _not_directly)
    rule("predicate", "[~<gap>] <relation> ~<not_directly>", _not_directly)
    rule("predicate", "[~<gap>] <relation> [,] [with] ~NOBODY [in] between [them]", directly)
    rule("predicate", "[~<gap>] <complement> , <complement>", both)
    rule("predicate", "[~<gap>] <relation> [,] but not both", _with_just_one)
    rule("predicate", "<action> ~<gap>", _before_gap)
    rule("predicate", "<action> ~<adjunct>")
    rule("predicate", "<denial> <action> ~<adjunct>", lambda _, action: negated(action))
    rule("predicate", "<denial> ~<gap> <action>", lambda _, action: negated(action))
    rule("denial", "not", lambda: True)


def _add_clauses(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", "[~<gap>] <denial> <who> [~<gap>] <denied>", _forbidden)
    rule("clause", "<complement> [:|-|—|,] [~<gap>] <one> [~<adjunct>]", _placed)
    rule("clause", "~<gap> <complement> :|-|—|is|was <who>", _placed)
    rule("clause", "<complement> [~<gap>] is|was|goes|went <who>", _placed)
    rule("clause", "<who> [~<gap>] who|which|that <predicates>", _cleft)
    rule("clause", "exactly one of <one> or <one> <predicate>", _one_of_two)
    rule("clause", "<who> :|-|—|,|= <predicates>", said_of)
    rule("clause", "<who> ( <predicates> )", said_of)
    rule("relatives", "[,] who|which <predicates>", lambda said: (said,))
    rule("relatives", "( who|which <predicates> )", lambda said: (said,))
    rule("relatives", "[,] who|which <predicate> <relatives>", lambda said, more: (said, *more))
    rule("clause", "<who> <predicate> <relatives>", _relatives)
    rule("clause", "<one> <and_more> [~<gap>] <spot> and <spot> [,] respectively", _respectively)
    rule("clause", "<who> [~<gap>] ~TOGETHER [~<gap>]", lambda pair: spaced(pair, 1))
    rule("clause", "<who> [~<gap>] ~<denial> [~<gap>] ~TOGETHER [~<gap>]", _not_together)
    rule("clause", "[~<gap>] ~<denial> <who> [~<gap>] ~TOGETHER [~<gap>]", _not_together)
    rule("clause", "<who> [~<gap>] ~<denial> [~<gap>] jointly <predicate>", _not_all)
    rule("clause", "<who> [~<gap>] <steps> apart [~<gap>]", spaced)
    rule("clauses", "<clause> -|—|: [~JOINER] <clauses>", both)
    rule("clauses", "<clause> with <clause>", both)
    rule("clauses", "<clause> , so <clauses>", both)
    rule("logic", "although|though|while|since <clause> , <clause>", both)


def _storey(ordinal: int) -> Meaning:
    return ("storey", ("at", FLOOR_ONE, ordinal))


def _ends_in_list(said: Meaning) -> bool:
    said = core(said)
    return said[0] in ("toward", "apart") and said[-1][0] in ("and", "or")


def _before_gap(said: Meaning) -> Meaning | None:
    """In "after Kim and Lee brought cake", Lee begins a clause of its own."""
    return None if _ends_in_list(said) else said


def directly(said: Meaning) -> Meaning | None:
    said = core(said)
    return toward(said[1], said[3], 1) if said[0] == "toward" else None


def _not_directly(said: Meaning) -> Meaning | None:
    tight = directly(said)
    return tight and both(said, negated(tight))


def _with_just_one(said: Meaning) -> Meaning | None:
    *relation, who = core(said)
    if not _ends_in_list(said) or who[0] != "or" or len(who) != 3:
        return None
    return ("xor", (*relation, who[1]), (*relation, who[2]))


def _forbidden(_: bool, who: Meaning, said: Meaning) -> Meaning:
    return said_of(who, negated(said))


def _not_all(who: Meaning, said: Meaning) -> Meaning:
    return negated(said_of(who, said))


def _one_of_two(one: Meaning, other: Meaning, said: Meaning) -> Meaning:
    return ("xor", said_of(one, said), said_of(other, said))


def _placed(place: Meaning, who: Meaning) -> Meaning | None:
    is_place = core(place)[0] in ("at", "middle", "end")
    return said_of(who, place) if is_place and who[0] in ("name", "or", "not") else None


def _cleft(who: Meaning, said: Meaning) -> Meaning | None:
    return said_of(who, said) if who[0] in ("name", "or") else None


def _relatives(who: Meaning, said: Meaning, more: Meaning) -> Meaning | None:
    """Each clause is about the name that ends the one before."""
    facts = [said_of(who, said)]
    for earlier, later in pairwise((said, *more)):
        last = core(earlier)
        if last[0] not in ("toward", "apart") or last[-1][0] != "name":
            return None
        facts.append(said_of(last[-1], later))
    return ("stated", ("and", *facts))


def _respectively(one: Meaning, other: Meaning, first: Meaning, second: Meaning) -> Meaning | None:
    return both(said_of(one, first), said_of(other, second)) if other[0] == "name" else None


def spaced(pair: Meaning, gap: int) -> Meaning | None:
    is_pair = pair[0] == "and" and len(pair) == 3
    return said_of(pair[1], ("apart", gap, pair[2])) if is_pair else None


def _not_together(pair: Meaning) -> Meaning | None:
    together = spaced(pair, 1)
    return together and negated(together)
