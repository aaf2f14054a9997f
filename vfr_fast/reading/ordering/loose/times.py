"""Loose clauses of time: "before ...,", "not until", "had already ... when" and "then"."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.loose.gaps import directly, said_of
from vfr_fast.reading.ordering.meanings import Meaning, both, either, toward
from vfr_fast.reading.ordering.words.vocabulary import FIRST, LAST


def _after(later: Meaning, earlier: Meaning) -> Meaning:
    return ("is", later, ("stated", toward(LAST, earlier)))


def _before(earlier: Meaning, later: Meaning) -> Meaning:
    return ("is", earlier, ("stated", toward(FIRST, later)))


# The subject stays that of the main clause, as "... but Max hadn't" repeats what is said of it.
def _ahead_at(moment: Meaning, who: Meaning) -> Meaning:
    return _before(who, moment)


def _behind_at(moment: Meaning, who: Meaning) -> Meaning:
    return _after(who, moment)


def add_fronted(grammar: Grammar) -> None:
    """Such as "before adding the eggs, pour in the oil"."""
    rule = grammar.rule
    rule("clause", "<relation> [~<gap>] ,|: <who> [~<gap>] [first]", fronted)
    rule("clause", "<relation> ~<gap> <one> [~<adjunct>]", fronted)
    rule("clause", "<relation> ~<verb> [either] <one> <or_more>", _fronted_choice)
    rule("clause", "<relation> [~<gap>] [,] [~<gap>] ~DIRECTLY <who> [~<gap>]", _fronted_directly)
    rule("clause", "<relation> [~<gap>] , <who> [~<gap>] ~DIRECTLY [~<gap>]", _fronted_directly)


def fronted(said: Meaning, who: Meaning) -> Meaning | None:
    return said_of(who, said) if who[0] in ("name", "and") else None


def _fronted_choice(said: Meaning, one: Meaning, others: Meaning) -> Meaning:
    return said_of(either(one, others), said)


def _fronted_directly(said: Meaning, who: Meaning) -> Meaning | None:
    tight = directly(said)
    return tight and said_of(who, tight)


def add_waiting(grammar: Grammar) -> None:
    """Such as "don't add the milk until the eggs are in"."""
    rule = grammar.rule
    rule("awaiting", "until|without [after] <who> [~<gap>] [first]")
    rule("predicate", "~<denial> [~<gap>] <awaiting>", lambda who: ("stated", toward(LAST, who)))
    rule("predicate", "~NEEDS <who> ~<gap> [first]", lambda who: ("stated", toward(LAST, who)))
    rule("predicate", "~NEEDS <who> [~<gap>] before it|he|she [~<gap>]", _needing)
    rule("predicate", "~ENABLES <who> ~<gap>", lambda who: ("stated", toward(FIRST, who)))
    rule("barred", "[~<gap>] ~<denial> <who> [~<gap>]")
    rule("barred", "[~<gap>] no <who> [~<gap>]")
    rule("barred", "neither <one> <nor_more> ~<gap>", lambda a, b: ("and", *either(a, b)[1:]))
    rule("clause", "<barred> <awaiting>", _after)
    rule("clause", "<awaiting> , <barred>", _behind_at)
    rule("clause", "<awaiting> , <who> [~<gap>] ~<denial> [~<gap>]", _behind_at)


def _needing(who: Meaning) -> Meaning:
    return ("stated", toward(LAST, who))


def add_overlaps(grammar: Grammar) -> None:
    """Such as "when Kim arrived, Lee had already left" and "Lee was still waiting when ..."."""
    rule = grammar.rule
    rule("ahead", "<who> [~<gap>] already [~<gap>]")
    rule("ahead", "<who> had ~<gap> [and] [~<gap>]")
    rule("behind", "<who> [~<gap>] still ~<gap>")
    rule("behind", "<who> [~<gap>] ~<denial> [~<gap>] yet [~<gap>]")
    rule("behind", "<who> hadn't|wasn't|weren't even ~<gap>")
    rule("behind", "<who> had not ~<gap>")
    rule("clause", "<ahead> [,|;] [and|but] <behind>", _before)
    rule("ahead", "i|we|you [will] have|had [already] ~<gap> <who> [~<adjunct>]")
    rule("clause", "<behind> [,] but|and <one> has|have|had|is", _after)
    rule("moment", "when|while <who> [~<gap>]")
    rule("clause", "<ahead> <moment>", _before)
    rule("clause", "<moment> , <ahead>", _ahead_at)
    rule("clause", "<behind> <moment>", _after)
    rule("clause", "<moment> , <behind>", _behind_at)
    rule("clause", "<who> ~<gap> when|while <behind>", _before)
    rule("clause", "<who> ~<gap> when <ahead>", _after)
    rule("clause", "<who> ~<gap> find|found <ahead>", _after)


def add_chains(grammar: Grammar) -> None:
    """Such as "the oil, then the eggs, then the milk"."""
    rule = grammar.rule
    rule("link", "[,|;] [and] then <who> [~<gap>]", lambda who: (who,))
    rule("links", "<link>")
    rule("links", "<link> <links>", lambda one, more: one + more)
    rule("clause", "<who> [~<gap>] <links>", _chain)
    rule("clause", "<who> [~<gap>] first [~<gap>] <links>", _chain_from_start)
    rule("clause", "<who> [~<gap>] [,] successively", _in_that_order)
    rule("clause", "<who> [~<gap>] [first] , <who> [~<gap>] later|afterwards", _before)
    rule("clause", "<who> [~<gap>] [,] and <who> [~<gap>] later|afterwards", _before)
    rule("clause", "<one> ~<verb> later|afterwards", lambda who: _after(who, ("aforesaid",)))
    rule("clause", "<one> ~<verb> earlier|beforehand", lambda who: _before(who, ("aforesaid",)))
    rule("clause", "<one> followed", lambda who: _after(who, ("aforesaid",)))
    rule("clause", "<one> [~<gap>] <place> <links>", _chain_from_end)
    rule("clause", "<relation> [~<gap>] , [~<gap>] <one> [~<gap>] <links>", _fronted_chain)
    rule("clause", "first [,] <who> [~<gap>] <links>", _chain_from_start)


def _chain(head: Meaning, others: Meaning, gap: int | None = None) -> Meaning:
    steps = zip((head, *others), others, strict=False)
    return ("and", *(said_of(later, toward(LAST, earlier, gap)) for earlier, later in steps))


def _fronted_chain(said: Meaning, head: Meaning, others: Meaning) -> Meaning:
    return both(said_of(head, said), _chain(head, others))


def _in_that_order(who: Meaning) -> Meaning | None:
    return _chain(who[1], who[2:]) if who[0] == "and" else None


def _chain_from_end(head: Meaning, place: Meaning, others: Meaning) -> Meaning | None:
    """As in "the van is cheapest, then the bus"."""
    if place[0] != "at" or place[1].scale == FIRST.scale:
        return None
    later = (said_of(who, ("at", place[1], k)) for k, who in enumerate(others, place[2] + 1))
    return ("and", said_of(head, place), *later)


def _chain_from_start(head: Meaning, others: Meaning) -> Meaning:
    return both(said_of(head, ("at", FIRST, 1)), _chain(head, others, 1))
