"""The grammar with room for fillers: words that are not understood, and probably do not matter.

A "gap" is a run of them. It may stand for a verb, and go before a name or after a relation.
"""

from collections.abc import Callable, Set

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.meanings import Meaning, both, core, either, negated, toward
from vfr_fast.reading.ordering.phrases import add_phrases
from vfr_fast.reading.ordering.questions import add_questions
from vfr_fast.reading.ordering.statements import add_statements
from vfr_fast.reading.ordering.vocabulary import (
    FIRST,
    FUNCTION_WORDS,
    LAST,
    LEXICON,
    Pole,
    own_scale,
)

# The predicate of "so did Kim", which repeats another.
DITTO: Meaning = ("ditto",)

_MORE = Pole("amount", True)
_ADJUNCT = "in|on|at|for|during|this|today|tonight|yesterday|tomorrow|by|as|with|from|of|to|too"
_HELPER = "is|are|was|were|do|does|did|will|has|have|had|must"


def loose_grammar(meaningful: Set[str], is_filler: Callable[[str], bool]) -> Grammar:
    """Its verbs name no event, since each could then be read both as a verb and as a filler."""
    grammar = Grammar(LEXICON.with_one_value("VERB", "any"), ["PLAIN"], is_filler)
    grammar.known |= meaningful
    for add in (add_phrases, add_statements, add_questions):
        add(grammar)
    _add_gaps(grammar)
    _add_comparisons(grammar)
    _add_fronted(grammar)
    _add_waiting(grammar)
    _add_overlaps(grammar)
    _add_chains(grammar)
    _add_ellipsis(grammar)
    _add_counts(grammar)
    return grammar


def _is(who: Meaning, said: Meaning) -> Meaning:
    return ("is", who, said)


def _after(later: Meaning, earlier: Meaning) -> Meaning:
    return ("is", later, ("stated", toward(LAST, earlier)))


def _before(earlier: Meaning, later: Meaning) -> Meaning:
    return _after(later, earlier)


def _add_gaps(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("gap", "~?any [~<gap>]", lambda: ())
    rule("adjunct", f"{_ADJUNCT} [~<gap>]", lambda: ())
    rule("verb", "~<gap>", lambda: "any")
    rule("verb", "~<gap> and ~<gap>", lambda: "any")
    rule("noun", "~?any", lambda: ())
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
    rule("who", "them|they", lambda: ("those",))
    rule("complement", "<place> ~<adjunct>")
    rule("complement", "[in|at|on] the [very] <rank> ~<gap>")
    rule("complement", "<rank> up|out|off|through|across|over|home|into|down [~<gap>]")
    rule("complement", "<relation> ~<gap>", _before_gap)
    rule("complement", "<relation> ~<adjunct>")
    rule("complement", f"<relation> [both|all] {_HELPER} [been] [~DONE]")
    rule("predicate", "~<gap> <predicate>")
    rule("predicate", "<complements>")
    rule("predicate", "~<gap> ,|and|but <complements>")
    rule("predicate", "~<gap> [,] and|but <predicate>")
    rule("predicate", "already|still <predicate>")
    rule("predicate", "[~<gap>] <complement> [,] and ~<gap>")
    rule("predicate", "[~<gap>] <relation> [,] but|though not ~DIRECTLY [~<gap>]", _not_directly)
    rule("predicate", "[~<gap>] <relation> [,] [with] ~NOBODY [in] between [them]", _directly)
    rule("predicate", "[~<gap>] <complement> , <complement>", both)
    rule("predicate", "[~<gap>] <relation> [,] but not both", _with_just_one)
    rule("predicate", "<action> ~<gap>", _before_gap)
    rule("predicate", "<action> ~<adjunct>")
    rule("predicate", "<denial> <action> ~<adjunct>", lambda _, action: negated(action))
    rule("predicate", "<denial> ~<gap> <action>", lambda _, action: negated(action))
    rule("denial", "not", lambda: True)
    rule("clause", "[~<gap>] <denial> <who> [~<gap>] <denied>", _forbidden)
    rule("clause", "<complement> [:|-|—|,] [~<gap>] <one> [~<adjunct>]", _placed)
    rule("clause", "~<gap> <complement> :|-|—|is|was <who>", _placed)
    rule("clause", "<complement> [~<gap>] is|was|goes|went <who>", _placed)
    rule("clause", "<who> [~<gap>] who|which|that <predicates>", _cleft)
    rule("clause", "<who> :|-|—|,|= <predicates>", _is)
    rule("clause", "<who> ( <predicates> )", _is)
    rule("clause", "<who> <predicate> [,] who|which <predicates>", _relative)
    rule("clause", "<one> <and_more> [~<gap>] <spot> and <spot> [,] respectively", _respectively)
    rule("clause", "<who> [~<gap>] ~TOGETHER [~<gap>]", lambda pair: _spaced(pair, 1))
    rule("clause", "<who> [~<gap>] ~<denial> [~<gap>] ~TOGETHER [~<gap>]", _not_together)
    rule("clause", "[~<gap>] ~<denial> <who> [~<gap>] ~TOGETHER [~<gap>]", _not_together)
    rule("clause", "<who> [~<gap>] ~<denial> [~<gap>] jointly <predicate>", _not_all)
    rule("clause", "<who> [~<gap>] <steps> apart [~<gap>]", _spaced)
    rule("clauses", "<clause> -|—|: [~JOINER] <clauses>", both)
    rule("clauses", "<clause> with <clause>", both)
    rule("clauses", "<clause> , so <clauses>", both)
    rule("logic", "although|though|while|since <clause> , <clause>", both)


def _ends_in_list(said: Meaning) -> bool:
    said = core(said)
    return said[0] in ("toward", "apart") and said[-1][0] in ("and", "or")


def _before_gap(said: Meaning) -> Meaning | None:
    """In "after Kim and Lee brought cake", Lee begins a clause of its own."""
    return None if _ends_in_list(said) else said


def _directly(said: Meaning) -> Meaning | None:
    said = core(said)
    return toward(said[1], said[3], 1) if said[0] == "toward" else None


def _not_directly(said: Meaning) -> Meaning | None:
    directly = _directly(said)
    return directly and both(said, negated(directly))


def _with_just_one(said: Meaning) -> Meaning | None:
    *relation, who = core(said)
    if not _ends_in_list(said) or who[0] != "or" or len(who) != 3:
        return None
    return ("xor", (*relation, who[1]), (*relation, who[2]))


def _forbidden(_: bool, who: Meaning, said: Meaning) -> Meaning:
    return _is(who, negated(said))


def _not_all(who: Meaning, said: Meaning) -> Meaning:
    return negated(_is(who, said))


def _placed(place: Meaning, who: Meaning) -> Meaning | None:
    is_place = core(place)[0] in ("at", "middle", "end")
    return _is(who, place) if is_place and who[0] in ("name", "or", "not") else None


def _cleft(who: Meaning, said: Meaning) -> Meaning | None:
    return _is(who, said) if who[0] in ("name", "or") else None


def _relative(who: Meaning, said: Meaning, more: Meaning) -> Meaning | None:
    last = core(said)
    if last[0] not in ("toward", "apart") or last[-1][0] != "name":
        return None
    return ("stated", both(_is(who, said), _is(last[-1], more)))


def _respectively(one: Meaning, other: Meaning, first: Meaning, second: Meaning) -> Meaning | None:
    return both(_is(one, first), _is(other, second)) if other[0] == "name" else None


def _spaced(pair: Meaning, gap: int) -> Meaning | None:
    return _is(pair[1], ("apart", gap, pair[2])) if pair[0] == "and" and len(pair) == 3 else None


def _not_together(pair: Meaning) -> Meaning | None:
    together = _spaced(pair, 1)
    return together and negated(together)


def _add_comparisons(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("adjective", "?er|?est", own_scale)
    rule("adjective", "?any", _known_quality)
    rule("quantity", "more", lambda: _MORE)
    rule("quantity", "less", _MORE.opposite)
    rule("than", "<comparative> ~<gap> than <who>", lambda pole, who: (pole, who))
    rule("than", "<quantity> [~<adjunct>] than <who>", lambda pole, who: (pole, who))
    rule("rank", "[<ordinal>] most [~<adjunct>]", lambda k: ("at", _MORE, k or 1))
    rule("rank", "[<ordinal>] least [~<adjunct>]", lambda k: ("at", _MORE.opposite(), k or 1))
    rule("matching", "as|so <adjective> [~<gap>] as <who> [~<gap>]", toward)
    rule("matching", "as|so much|many [~<gap>] as <who> [~<gap>]", lambda who: toward(_MORE, who))
    rule("predicate", "~<denial> [~<gap>] <matching>", _short_of)
    rule("region", "<matching>")
    # "Lee is taller still" compares with whoever was spoken of last.
    rule("relation", "<comparative> still", lambda pole: toward(pole, ("pronoun",)))


def _known_quality(word: str) -> Pole | None:
    """A word that the vocabulary has some other use for, as in "more votes"."""
    if word in FUNCTION_WORDS or word in LEXICON.values("ADJECTIVE") or word in ("much", "many"):
        return None
    return own_scale(word)


def _short_of(matching: Meaning) -> Meaning:
    return toward(matching[1].opposite(), matching[3])


def _add_fronted(grammar: Grammar) -> None:
    """Such as "before adding the eggs, pour in the oil"."""
    rule = grammar.rule
    rule("clause", "<relation> [~<gap>] ,|: <who> [~<gap>] [first]", _fronted)
    rule("clause", "<relation> ~<gap> <one> [~<adjunct>]", _fronted)
    rule("clause", "<relation> ~<verb> [either] <one> <or_more>", _fronted_choice)
    rule("clause", "<relation> [~<gap>] [,] [~<gap>] ~DIRECTLY <who> [~<gap>]", _fronted_directly)
    rule("clause", "<relation> [~<gap>] , <who> [~<gap>] ~DIRECTLY [~<gap>]", _fronted_directly)


def _fronted(said: Meaning, who: Meaning) -> Meaning | None:
    return _is(who, said) if who[0] in ("name", "and") else None


def _fronted_choice(said: Meaning, one: Meaning, others: Meaning) -> Meaning:
    return _is(either(one, others), said)


def _fronted_directly(said: Meaning, who: Meaning) -> Meaning | None:
    directly = _directly(said)
    return directly and _is(who, directly)


def _add_waiting(grammar: Grammar) -> None:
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
    rule("clause", "<awaiting> , <barred>", _before)
    rule("clause", "<awaiting> , <who> [~<gap>] ~<denial> [~<gap>]", _before)


def _needing(who: Meaning) -> Meaning:
    return ("stated", toward(LAST, who))


def _add_overlaps(grammar: Grammar) -> None:
    """Such as "when Kim arrived, Lee had already left" and "Lee was still waiting when ..."."""
    rule = grammar.rule
    rule("ahead", "<who> [~<gap>] already [~<gap>]")
    rule("ahead", "<who> had ~<gap> [and] [~<gap>]")
    rule("behind", "<who> [~<gap>] still ~<gap>")
    rule("behind", "<who> [~<gap>] ~<denial> [~<gap>] yet [~<gap>]")
    rule("behind", "<who> hadn't|wasn't|weren't even ~<gap>")
    rule("clause", "<ahead> [,|;] [and|but] <behind>", _before)
    rule("ahead", "i|we|you [will] have|had [already] ~<gap> <who> [~<adjunct>]")
    rule("moment", "when|while <who> [~<gap>]")
    rule("clause", "<ahead> <moment>", _before)
    rule("clause", "<moment> , <ahead>", _after)
    rule("clause", "<behind> <moment>", _after)
    rule("clause", "<moment> , <behind>", _before)
    rule("clause", "<who> ~<gap> when|while <behind>", _before)
    rule("clause", "<who> ~<gap> when <ahead>", _after)
    rule("clause", "<who> ~<gap> find|found <ahead>", _after)


def _add_chains(grammar: Grammar) -> None:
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
    rule("clause", "first [,] <who> [~<gap>] <links>", _chain_from_start)


def _chain(head: Meaning, others: Meaning, gap: int | None = None) -> Meaning:
    steps = zip((head, *others), others, strict=False)
    return ("and", *(_is(later, toward(LAST, earlier, gap)) for earlier, later in steps))


def _in_that_order(who: Meaning) -> Meaning | None:
    return _chain(who[1], who[2:]) if who[0] == "and" else None


def _chain_from_start(head: Meaning, others: Meaning) -> Meaning:
    return both(_is(head, ("at", FIRST, 1)), _chain(head, others, 1))


def _add_ellipsis(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", f"<one> {_HELPER} [too]", lambda who: _is(who, DITTO))
    rule("clause", f"<relation> [~<gap>] , so {_HELPER} <one>", _fronted)
    rule("clause", f"so|as {_HELPER} <one>", lambda who: _is(who, DITTO))
    rule("clause", "<one> ~<denial> [either]", lambda who: _is(who, negated(DITTO)))
    rule("clause", f"neither|nor {_HELPER}|can <one>", lambda who: _is(who, negated(DITTO)))
    rule("clause", f"neither|nor {_HELPER}|can <one> [~<gap>] <denied>", _nor)


def _nor(who: Meaning, said: Meaning) -> Meaning:
    return _is(who, negated(said))


def _add_counts(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("counted", "[~<gap>] <some> [~<gap>] <region> [~<gap>]", lambda n, where: (n[0], where))
    rule("counted", "[~<gap>] <some> [~<gap>] TRANSITIVE <one> [~<gap>]", _outdone)
    rule("clause", "<counted>", lambda counted: _count(None, counted))
    rule("clause", "<one> <counted>", _count)
    rule("clause", "<one> [~<gap>] <complement> [,] with <counted>", _placed_and_counted)
    rule("clause", "<one> [~<gap>] <relation> <all_but>", _all_but)
    rule("all_but", "but|except|bar [for] <one> [~<adjunct>]")
    rule("clause", "<one> [~<gap>] <some> [~<gap>] RELATION", _count_of_own)
    rule("clause", "<one> [~<gap>] <some> ahead", lambda who, n: _count_of_own(who, n, FIRST))
    rule("clause", "<some> had [~<gap>] <moment>", lambda n, who: _count_of_own(who, n, FIRST))
    rule("clause", "only <who> [~<gap>] <region> [~<adjunct>]", _only)
    rule("clause", "only <who> [~<gap>] TRANSITIVE <one>", lambda a, p, b: _only(a, toward(p, b)))
    rule("separated", "[,] with <some> [~<gap>] [in] between [them]", lambda some: some[0] + 1)
    rule("clause", "<one> [~<gap>] <relation> <separated>", _separated)


def _outdone(some: Meaning, pole: Pole, who: Meaning) -> Meaning:
    return (some[0], toward(pole, who))


def _count(owner: Meaning | None, counted: Meaning) -> Meaning | None:
    count, region = counted
    if region[0] == "between":
        one, other = (owner if owner and w[0] == "pronoun" else w for w in region[1:])
        return _is(one, ("apart", count + 1, other)) if owner in (None, one, other) else None
    _, pole, _, who = region
    if who[0] != "pronoun" and (owner or who[0] != "name"):
        return None
    return _is(owner or who, ("at", pole, count + 1))


def _placed_and_counted(who: Meaning, said: Meaning, counted: Meaning) -> Meaning | None:
    is_between = counted[1][0] == "between"
    count = None if is_between else _count(who, counted)
    return count and both(_is(who, said), count)


def _all_but(who: Meaning, said: Meaning, exception: Meaning) -> Meaning | None:
    """As in "taller than everyone but Lee"."""
    said = core(said)
    if said[0] != "toward" or said[3] != ("rest",):
        return None
    return _only(exception, toward(said[1], who))


def _count_of_own(who: Meaning, some: Meaning, pole: Pole) -> Meaning:
    return _is(who, ("at", pole, some[0] + 1))


def _only(who: Meaning, region: Meaning) -> Meaning | None:
    if region[0] != "toward" or region[3][0] not in ("name", "pronoun"):
        return None
    if who[0] not in ("name", "and"):
        return None
    place = len(who) if who[0] == "and" else 2
    return both(_is(region[3], ("at", region[1], place)), _is(who, region))


def _separated(who: Meaning, said: Meaning, gap: int) -> Meaning | None:
    said = core(said)
    return _is(who, toward(said[1], said[3], gap)) if said[0] == "toward" else None
