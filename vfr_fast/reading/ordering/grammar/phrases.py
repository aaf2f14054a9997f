"""The grammar of phrases: who is meant, and what place or relation is said of them."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.ordering.meanings import (
    Meaning,
    both,
    either,
    either_place,
    negated,
    toward,
    within,
)
from vfr_fast.reading.ordering.words.vocabulary import FIRST, FLOOR_ONE, LAST, Pole, own_scale


def add_phrases(grammar: Grammar) -> None:
    _add_who(grammar)
    _add_words(grammar)
    _add_places(grammar)
    _add_relations(grammar)
    _add_complements(grammar)


def _add_who(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("one", "[~ARTICLE] NAME")
    rule("one", "he|him", lambda: ("pronoun", "he"))
    rule("one", "she|her", lambda: ("pronoun", "she"))
    rule("one", "it", lambda: ("pronoun",))
    rule("who", "<one>")
    rule("who", "<one> <and_more>", both)
    rule("who", "<one> <or_more>", either)
    rule("who", "both <one> and <one>", lambda a, b: ("and", a, b))
    rule("who", "either <one> <or_more>", either)
    rule("who", "neither <one> <nor_more>", lambda a, b: negated(either(a, b)))
    rule("who", "~THE_REST", lambda: ("rest",))
    for word, join in (("and", both), ("or", either), ("nor", either)):
        rule(f"{word}_more", f"[,] {word} <one>")
        rule(f"{word}_more", f", <one> <{word}_more>", join)
    rule("nor_more", "[,] nor <one> <nor_more>", either)


def _add_words(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("number", "NUMBER")
    rule("number", "?1")
    rule("ordinal", "ORDINAL")
    rule("ordinal", "?1st")
    rule("adjective", "ADJECTIVE")
    rule("adjective", "?word", own_scale)
    rule("comparative", "COMPARATIVE")
    rule("comparative", "?er", lambda word: own_scale(word, "er"))
    rule("comparative", "more <adjective>")
    rule("comparative", "less <adjective>", Pole.opposite)
    rule("superlative", "SUPERLATIVE")
    rule("superlative", "?est", lambda word: own_scale(word, "est"))
    rule("superlative", "most <adjective>")
    rule("superlative", "least <adjective>", Pole.opposite)
    rule("end_named", "[the] <superlative>")
    rule("end_named", "[the] END")
    rule("end_named", "[the] first", lambda: FIRST)
    rule("end_named", "( <end_named> )")
    rule("end_named", "~<number> ( <end_named> )")
    # A noun or a setting means a wrapper, which is empty if it restricts nothing.
    rule("noun", "~THING|SLOT", lambda: ())
    rule("noun", "?word|?er|?est", lambda word: ("noun", word))
    rule("group", "them|all|these|those|us", lambda: ())
    rule("group", "them all", lambda: ())
    rule("group", "the|these|those|all <number> [~<noun>]", lambda n: ("count", n))
    rule("group", "the|these|those|all <noun>")
    rule("setting", "in|on|of [the|this] SETTING", _setting)
    rule("setting", "of|among <group>")
    rule("setting", "overall", lambda: ())


def _setting(name: str) -> Meaning:
    return () if name == "any" else ("setting", name)


def _add_places(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("rank", "<ordinal>", lambda k: ("at", FIRST, k))
    rule("rank", "[<ordinal>] <superlative>", lambda k, pole: ("at", pole, k or 1))
    rule("rank", "<ordinal> to|from [the] last", lambda k: ("at", LAST, k) if k > 1 else None)
    rule("rank", "next to last", lambda: ("at", LAST, 2))
    rule("rank", "penultimate", lambda: ("at", LAST, 2))
    rule("rank", "<superlative> but <number>", lambda pole, k: ("at", pole, k + 1))
    rule("rank", "~RUNNER_UP", lambda: ("at", Pole("contest", True), 2))
    rule("rank", "<ordinal> [<noun>] from [the] END", lambda k, n, end: within(n, ("at", end, k)))
    rule("rank", "~MIDDLE", lambda: ("middle",))

    rule("numbered", "~SLOT [number|#] <number>", lambda k: ("at", FIRST, k))
    rule("numbered", "# <number>", lambda k: ("at", FIRST, k))
    rule("numbered", "~FLOOR [number] <number>", lambda k: ("at", FLOOR_ONE, k))
    rule("spot", "<numbered>")
    rule("spot", "<numbered> or <number>", lambda at, k: ("or", at, (*at[:2], k)))
    rule("spot", "[the] [very|dead] <rank>")
    rule("spot", "<rank> ~SLOT")
    rule("spot", "the [very] <rank> <noun>", lambda rank, noun: within(noun, rank))
    rule("spot", "the final <noun>", lambda noun: within(noun, ("at", LAST, 1)))
    rule("spot", "the <rank> [~THING] to VERB", lambda rank, event: ("event", event, rank))
    rule("spot", "the <rank> ~FLOOR", _floor)
    rule("place", "[in|at|on] <spot>")
    rule("place", "at|on|in|to the far|very|extreme END [end]", lambda end: ("at", end, 1))
    rule("place", "at|on|in the END end", lambda end: ("at", end, 1))
    rule("place", "at|on|in the END", _at_end)
    rule("place", "at|on ~EITHER_END", lambda: ("end",))


def _floor(rank: Meaning) -> Meaning:
    return ("storey", ("at", FLOOR_ONE, rank[2])) if rank[:2] == ("at", FIRST) else rank


def _at_end(end: Pole) -> Meaning:
    if end == LAST:
        return ("doubt", '"at the end" was taken to mean last', ("at", end, 1))
    if end.scale == "across":
        return ("doubt", "a side of the row was taken to mean its very end", ("at", end, 1))
    return ("at", end, 1)


def _add_relations(grammar: Grammar) -> None:
    rule = grammar.rule
    # A "way" is a pole and whom it is measured from.
    rule("way", "RELATION <who>", lambda pole, who: (pole, who))
    rule("way", "[to|on] [the] SIDE of <who>", lambda pole, who: (pole, who))
    rule("way", "to|on <one> 's SIDE", lambda who, pole: (pole, who))
    rule("than", "<comparative> than <who> [is|are]", lambda pole, who: (pole, who))
    rule("than", "on a COMPARATIVE ~FLOOR than <who>", lambda pole, who: (pole, who))
    rule("relation", "<comparative> [,] and|but <comparative> than <one>", _compared_twice)
    rule("relation", "<comparative> <setting> than <who>", lambda p, s, w: within(s, toward(p, w)))
    rule("steps", "[~EXACTLY] <number> ~SLOT|FLOOR", lambda k: k or None)

    rule("relation", "[~LOOSELY] <way>", lambda way: toward(*way))
    rule("relation", "[~LOOSELY] <than>", lambda way: toward(*way))
    rule("relation", "~DEGREE <way>", _by_some_degree)
    rule("relation", "~DEGREE <than>", _by_some_degree)
    rule("relation", "~DIRECTLY <way>", lambda way: toward(way[0], way[1], 1))
    rule("relation", "to|on the immediate SIDE of <who>", lambda pole, who: toward(pole, who, 1))
    rule("relation", "<steps> <way>", lambda k, way: toward(way[0], way[1], k))
    rule("relation", "<steps> <than>", _steps_along)
    rule("relation", "<steps> [away] from <who>", lambda k, who: ("apart", k, who))
    rule("relation", "[~DIRECTLY] ~ADJACENT <who>", lambda who: ("apart", 1, who))
    rule("relation", "[~LOOSELY] [in] between <one> and <one>", lambda a, b: ("between", a, b))
    rule("relation", "~DIRECTLY [in] between <one> and <one>", _flanked)


def _compared_twice(one: Pole, other: Pole, who: Meaning) -> Meaning | None:
    return ("stated", both(toward(one, who), toward(other, who))) if one[0] != other[0] else None


def _by_some_degree(way: Meaning) -> Meaning:
    return ("doubt", "only the order was kept, not by how much", ("stated", toward(*way)))


def _steps_along(count: int, way: Meaning) -> Meaning:
    """A tower that is "ten floors shorter" is not ten places further on."""
    pole, who = way
    if pole.scale in ("extent", "size"):
        return _by_some_degree(way)
    return toward(pole, who, count)


def _flanked(left: Meaning, right: Meaning) -> Meaning:
    return ("and", ("apart", 1, left), ("apart", 1, right))


def _add_complements(grammar: Grammar) -> None:
    """Lists of places and relations. "And" and "or" never mix, as their scope would be a guess."""
    rule = grammar.rule
    rule("complement", "<place> [<setting>]", lambda place, setting: within(setting, place))
    rule("complement", "<relation> [<setting>]", lambda place, setting: within(setting, place))
    rule("choices", "<complement> [,] or <complement>", either_place)
    rule("choices", "<complement> [,] or <choices>", either_place)
    rule("choices", "<complement> , <choices>", either_place)
    rule("denied", "<complement>")
    rule("denied", "[either] <choices>")
    rule("denied", "<complement> [,] nor <complement>", either_place)

    rule("complements", "<complement>")
    rule("complements", "<complement> <further>", both)
    rule("complements", "~ADVERB|QUANTIFIER <complements>")
    rule("complements", "<choices>")
    rule("complements", "[in|at|on] either <choices>")
    rule("complements", "[either] <choices> [,] but not both", exclusive)
    rule("complements", "neither <complement> [,] nor <complement>", _neither)
    rule("further", "[,] and|but|yet [~ADVERB] <complement>")
    rule("further", "[,] and|but|yet [~ADVERB] <complement> <further>", both)
    rule("further", ", <complement> <further>", both)
    rule("further", "[,] and|but not <complement>", negated)


def _neither(left: Meaning, right: Meaning) -> Meaning | None:
    choice = either_place(left, right)
    return choice and negated(choice)


def exclusive(choices: Meaning) -> Meaning | None:
    return ("xor", *choices[1:]) if len(choices) == 3 and choices[0] == "or" else None
