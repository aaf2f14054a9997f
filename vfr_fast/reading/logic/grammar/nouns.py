"""Noun phrases, with their relative clauses."""

from functools import partial

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.logic.forms import ends_in_s, looks_plural, plain_verbs, singulars
from vfr_fast.reading.logic.grammar.agreement import agrees
from vfr_fast.reading.logic.grammar.building import add_list, fixed
from vfr_fast.reading.logic.syntax import (
    Clause,
    Joined,
    Not,
    Noun,
    Predicate,
    Tensed,
    Tree,
    Words,
)
from vfr_fast.reading.logic.words import listed

_MOST_WORDS = 6
_NUMBERS = ("number", "numbers", "integer", "integers")
_PRONOUNS = {
    "it|itself": "one", "he|she|him|her|himself|herself": "one", "they|them|themselves": "many",
    "you": "many",
}  # fmt: skip
_QUANTIFIED = {
    "all": ("everyone|everybody", "everything"), "any": ("anyone|anybody", "anything"),
    "some": ("someone|somebody", "something"), "no": ("nobody", "nothing"),
}  # fmt: skip


def add_nouns(grammar: Grammar) -> None:
    rule = grammar.rule
    closed = listed("closed", "prepositions")
    rule("word", "?any", lambda word: word if _is_word(word) and word not in closed else None)
    rule("words", "<word>", lambda word: (word,))
    rule("words", "<word> <words>", lambda a, b: (a, *b) if len(b) < _MOST_WORDS else None)
    # "," stays among the words, as a sign that what comes before is an adjective.
    rule("nominal", "<words>")
    for head in _NUMBERS:
        rule("nominal", f"even {head}", fixed(("even", head)))
    rule("nominal", "<word> one|ones", lambda word: (word, "thing"))
    for joint in (",", "[,] and"):
        rule("nominal", f"<word> {joint} <nominal>", _with_adjective)
    rule("nominal", "<word> or <word> <word>", lambda a, b, c: (a, "or", b, c))

    # These are adverbs too, but not after a quantifier or another adjective.
    rule("counted", "<nominal>")
    for word in ("even", "still", "just"):
        rule("counted", f"{word} <words>", partial(_after_adverb, word))
        rule("counted", f"{word} , <nominal>", partial(_with_adjective, word))
        rule(
            "nominal", f"<word> , {word} <words>", lambda a, b, w=word: _with_adjective(a, (w, *b))
        )

    rule("relative", "that|who|which <predicates>")
    for written, word in (("and|but", "and"), ("or", "or")):
        rule(
            "relative",
            f"that|who|which <predicates> {written} that|who|which <predicates>",
            lambda a, b, w=word: Joined(w, (a, b)),
        )
    rule("relative", "[that|who|whom|which] <simple> <finite>", _object_relative)
    rule("relative", "with <object>", lambda it: Predicate("verb", ("have",), (), it))
    rule("relative", "without <object>", lambda it: Not(Predicate("verb", ("have",), (), it)))

    rule("relative", "<preposition> <simple>", _placed)
    rule("relative", "<word> <preposition> <simple>", _participle)

    rule("simple", "<words>", lambda words: Noun("", words))
    rule("simple", "the <words>", lambda words: Noun("the", words))
    rule("simple", "that|this <words>", lambda words: Noun("that", words, "one"))
    rule("simple", "that|this one", fixed(Noun("that", ("thing",), "one")))
    for place, written in (("first", "first|former"), ("second", "second|latter|other")):
        rule("simple", f"the {written} [~<word>]", fixed(Noun("pronoun", (place,), "one")))
        rule("simple", f"the {written} one", fixed(Noun("pronoun", (place,), "one")))
    for written, number in _PRONOUNS.items():
        for word in written.split("|"):
            rule("simple", word, fixed(Noun("pronoun", (word,), number)))

    rule("noun", "<simple>")
    rule("noun", "each|any of the <nominal>", _each_of)
    rule("noun", "the <word> ones", lambda word: Noun("all", (word, "thing"), "many"))
    rule("noun", "<nominal> [<relative>]", _bare)
    rule("noun", "the <nominal> <relative>", _definite)
    rule("simple", "the <words> of <simple>", _titled)
    for written, determiner, number in (
        ("all [of] [the]", "all", "many"), ("every|each [single]", "all", "one"),
        ("each and every", "all", "one"),  ("any", "any", ""), ("a|an", "a", "one"),
        ("another", "some", "one"), ("no", "no", ""), ("none of the", "no", ""),
        ("only", "only", "many"),
    ):  # fmt: skip
        rule(
            "noun",
            f"{written} <counted> [<relative>]",
            lambda a, b, d=determiner, n=number: _noun(d, n, a, b),
        )
    for determiner, both in _QUANTIFIED.items():
        for written, head in zip(both, ("someone", "something"), strict=True):
            noun = Noun(determiner, (head,), "one")
            rule("noun", f"{written} [else] [<relative>]", lambda s, n=noun: n._replace(such=s))
            rule("noun", f"{written} <adjectives> [<relative>]", partial(_described, noun))
    for written, determiner, number, head in (
        ("[all] those", "all", "many", "someone"), ("all", "all", "", "something"),
        ("only those", "only", "many", "someone"), ("one", "any", "one", "someone"),
    ):  # fmt: skip
        noun = Noun(determiner, (head,), number)
        rule("noun", f"{written} <relative>", lambda s, n=noun: n._replace(such=s))
    for written, head in (("whoever", "someone"), ("whatever", "something")):
        rule("noun", f"{written} <predicates>", lambda s, h=head: Noun("any", (h,), "one", s))
    rule("adjective", "<word>", lambda word: Predicate("is", (word,)))
    add_list(grammar, "adjectives", "<adjective>")
    add_list(grammar, "object", "<noun>", ands="and")  # "Everyone but Bob" leaves Bob out.
    rule("object", "<simple> [,] but not <simple>", lambda a, b: Joined("and", (a, Not(b))))


def _with_adjective(word: str, rest: Words) -> Words | None:
    is_list = len(rest) > 1 and not looks_plural(word) and not rest[0][0].isupper()
    return (word, ",", *rest) if is_list and len(rest) < 3 * _MOST_WORDS else None


def _after_adverb(word: str, rest: Words) -> Words | None:
    is_nominal = word == "even" and len(rest) == 1 and rest[0] in _NUMBERS
    return None if is_nominal else (word, *rest)


def _noun(determiner: str, number: str, words: Words, such: Tree) -> Noun | None:
    if such is not None and not agrees(number, such):
        return None
    return Noun(determiner, words, number, such)


def _each_of(words: Words) -> Noun:
    return Noun("all", ("something",), such=Predicate("is", words))


def _definite(words: Words, such: Tree) -> Noun | None:
    return _noun("all", "many", words, such) if looks_plural(words[-1]) else None


def _titled(words: Words, owner: Noun) -> Noun | None:
    """ "The king of France" is a name."""
    is_named = owner.determiner in ("", "the") and len(owner.words[-1]) > 1
    if not is_named or looks_plural(words[-1]):
        return None
    return Noun("the", (*words, "of", *owner.words))


def _bare(words: Words, such: Tree) -> Noun | None:
    if such is not None and words[-1].islower() and not singulars(words[-1]):
        return None
    if such is not None and not words[-1].islower() and not looks_plural(words[-1]):
        return None
    is_simple = such is None and "," not in words and "or" not in words
    return None if is_simple else _noun("", "many", words, such)


def _described(noun: Noun, adjectives: Tree, such: Tree) -> Noun | None:
    if getattr(such, "sort", "") == "after" or isinstance(such, Clause):
        return None
    return noun._replace(such=adjectives if such is None else Joined("and", (adjectives, such)))


def _placed(link: Words, place: Noun) -> Predicate | None:
    return None if link == ("with",) else Predicate("after", (), link, place)


def _participle(word: str, link: Words, other: Noun) -> Predicate | None:
    is_adjective = link[0] in ("of", "to") and word.islower() and not ends_in_s(word)
    return Predicate("after", (word,), link, other) if is_adjective or plain_verbs(word) else None


def _object_relative(subject: Noun, verb: Tensed) -> Clause | None:
    """ "that the cat chases" is "the cat chases it"."""
    if not agrees(subject.number, verb) or subject.determiner == "pronoun":
        return None
    if not subject.determiner and subject.words[0].islower():
        return None
    gap = Noun("pronoun", ("gap",))
    return Clause(subject, verb._replace(part=verb.part._replace(object=gap)))


def _is_word(token: str | int) -> bool:
    return isinstance(token, str) and token[0].isalpha()
