"""Loose comparisons ("more caps than", "not as tall as") and counts ("has two ahead of her")."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.loose.gaps import said_of, spaced
from vfr_fast.reading.ordering.meanings import Meaning, both, core, either, toward
from vfr_fast.reading.ordering.words.vocabulary import (
    FIRST,
    FUNCTION_WORDS,
    LEXICON,
    Pole,
    own_scale,
)

_MORE = Pole("amount", True)


def add_comparisons(grammar: Grammar) -> None:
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
    rule("clause", "neither <one> <nor_more> [~<gap>] <matching>", _none_matches)
    rule("predicate", "[~<gap>] neither <matching> nor <matching>", _matches_neither)
    rule("relation", "[the] next <superlative> [~<gap>] after <one>", _next_after)
    rule("clause", "<one> [~<gap>] <comparative> [~<gap>] than only <some>", _beats_only)
    rule(
        "outdoing",
        "[~JOINER] <one> ~<verb> [much] <comparative> [still]",
        lambda who, pole: (who, pole),
    )
    rule("clause", "<one> ~<verb> <adjective> [,|;] <outdoing>", _outdone_in_kind)
    # "Lee is taller still" compares with whoever was spoken of last.
    rule("relation", "<comparative> still", lambda pole: toward(pole, ("aforesaid",)))


def _outdone_in_kind(who: Meaning, quality: Pole, outdoing: Meaning) -> Meaning | None:
    """As in "Kim is tall, but Lee is taller", and not "but Lee is older"."""
    other, pole = outdoing
    return said_of(other, toward(pole, who)) if pole.scale == quality.scale else None


def _known_quality(word: str) -> Pole | None:
    """A word that the vocabulary has some other use for, as in "more votes"."""
    if word in FUNCTION_WORDS or word in LEXICON.values("ADJECTIVE") or word in ("much", "many"):
        return None
    return own_scale(word)


def _none_matches(one: Meaning, others: Meaning, matching: Meaning) -> Meaning:
    return said_of(("and", *either(one, others)[1:]), _short_of(matching))


def _matches_neither(one: Meaning, other: Meaning) -> Meaning:
    return both(_short_of(one), _short_of(other))


def _next_after(pole: Pole, who: Meaning) -> Meaning:
    return toward(pole.opposite(), who, 1)


def _beats_only(who: Meaning, pole: Pole, some: Meaning) -> Meaning:
    return said_of(who, ("at", pole.opposite(), some[0] + 1))


def _short_of(matching: Meaning) -> Meaning:
    return toward(matching[1].opposite(), matching[3])


def add_counts(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("counted", "[~<gap>] <some> [~<gap>] <region> [~<gap>]", lambda n, where: (n[0], where))
    rule("counted", "[~<gap>] <some> [~<gap>] TRANSITIVE <one> [~<gap>]", _outdone)
    rule("clause", "<counted>", lambda counted: _count(None, counted))
    rule("clause", "<one> <counted>", _count)
    rule("clause", "<one> [~<gap>] <complement> [,] with <counted>", _placed_and_counted)
    rule("clause", "<one> [~<gap>] <relation> <all_but>", _all_but)
    rule("clause", "<one> [~<gap>] <action> <all_but>", _all_but)
    rule("clause", "<who> [~<gap>] <some> [~<gap>] [in] between them", _count_between)
    rule("predicate", "TRANSITIVE|RELATION ~EXACTLY <some> [~<adjunct>]", _outdoes)
    rule("all_but", "but|except|bar [for] <one> [~<adjunct>]")
    rule("clause", "<one> [~<gap>] <some> [~<gap>] RELATION", _count_of_own)
    rule("clause", "<one> [~<gap>] <some> ahead", lambda who, n: _count_of_own(who, n, FIRST))
    rule(
        "clause",
        "<some> had [already] [~<gap>] <moment>",
        lambda n, who: _count_of_own(who, n, FIRST),
    )
    rule("clause", "only <one> [~<gap>] [in] between <one> and <one> [~<adjunct>]", _alone_between)
    rule("clause", "only <who> [~<gap>] <region> [~<adjunct>]", _only)
    rule("clause", "only <who> [~<gap>] TRANSITIVE <one>", lambda a, p, b: _only(a, toward(p, b)))
    rule("clause", "<one> [~<gap>] <action> <separated>", _separated)
    rule("separated", "[,] with|and <some> [~<gap>] [in] between [them]", lambda some: some[0] + 1)
    rule("clause", "<one> [~<gap>] <relation> <separated>", _separated)


def _outdone(some: Meaning, pole: Pole, who: Meaning) -> Meaning:
    return (some[0], toward(pole, who))


def _count(owner: Meaning | None, counted: Meaning) -> Meaning | None:
    count, region = counted
    if region[0] == "between":
        one, other = (owner if owner and w[0] == "pronoun" else w for w in region[1:])
        return said_of(one, ("apart", count + 1, other)) if owner in (None, one, other) else None
    _, pole, _, who = region
    if who[0] != "pronoun" and (owner or who[0] != "name"):
        return None
    return said_of(owner or who, ("at", pole, count + 1))


def _placed_and_counted(who: Meaning, said: Meaning, counted: Meaning) -> Meaning | None:
    is_between = counted[1][0] == "between"
    count = None if is_between else _count(who, counted)
    return count and both(said_of(who, said), count)


def _all_but(who: Meaning, said: Meaning, exception: Meaning) -> Meaning | None:
    """As in "taller than everyone but Lee"."""
    said = core(said)
    if said[0] != "toward" or said[3][0] != "rest":
        return None
    return _only(exception, toward(said[1], who))


def _count_between(pair: Meaning, some: Meaning) -> Meaning | None:
    return spaced(pair, some[0] + 1)


def _outdoes(pole: Pole, some: Meaning) -> Meaning:
    """Whoever "beat exactly two" is third from the other end."""
    return ("at", pole.opposite(), some[0] + 1)


def _count_of_own(who: Meaning, some: Meaning, pole: Pole) -> Meaning:
    return said_of(who, ("at", pole, some[0] + 1))


def _only(who: Meaning, region: Meaning) -> Meaning | None:
    if region[0] != "toward" or region[3][0] not in ("name", "pronoun"):
        return None
    if who[0] not in ("name", "and"):
        return None
    place = len(who) if who[0] == "and" else 2
    return both(said_of(region[3], ("at", region[1], place)), said_of(who, region))


def _alone_between(who: Meaning, one: Meaning, other: Meaning) -> Meaning:
    return said_of(who, both(("apart", 1, one), ("apart", 1, other)))


def _separated(who: Meaning, said: Meaning, gap: int) -> Meaning | None:
    said = core(said)
    return said_of(who, toward(said[1], said[3], gap)) if said[0] == "toward" else None
