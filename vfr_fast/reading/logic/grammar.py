"""The grammar of facts, rules and questions. Any word that is not closed may be a noun, a verb, an
adjective or a name; position and agreement say which."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

from vfr_fast.reading.english.grammar import Grammar, TooComplexError
from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.english.lexicon import Lexicon
from vfr_fast.reading.logic.forms import ends_in_s, looks_plural, plain_verbs, singulars
from vfr_fast.reading.logic.syntax import (
    Clause,
    Conditional,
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
_MOST_TREES = 300
_NUMBERS = ("number", "numbers", "integer", "integers")
_COPULAS = {
    "is": ("present", "one"), "are": ("present", "many"), "was": ("past", "one"),
    "were": ("past", "many"),
}  # fmt: skip
_AUXILIARIES = {
    "does": ("present", "one"), "do": ("present", "many"), "did": ("did", ""), "can": ("can", ""),
    "must|will|shall|would": ("must", ""), "may|might|could|should": ("may", ""),
}  # fmt: skip
_PRONOUNS = {
    "it|itself": "one", "he|she|him|her|himself|herself": "one", "they|them|themselves": "many",
    "you": "many",
}  # fmt: skip
_QUANTIFIED = {
    "all": ("everyone|everybody", "everything"), "any": ("anyone|anybody", "anything"),
    "some": ("someone|somebody", "something"), "no": ("nobody", "nothing"),
}  # fmt: skip


@lru_cache(maxsize=4096)
def parses(part: str, words: Words) -> list[Tree]:
    """Every tree of the words as a "statement" or a "question"."""
    try:
        trees = _grammar().parse(part, list(words), {}) if words else []
    except TooComplexError:
        return []
    return trees if len(trees) <= _MOST_TREES else []


@cache
def _grammar() -> Grammar:
    closed = listed("closed", "prepositions")
    grammar = Grammar(Lexicon(), is_filler=lambda key: key not in closed and _may_be_open(key))
    _add_nouns(grammar)
    _add_complements(grammar)
    _add_verbs(grammar)
    _add_statements(grammar)
    _add_questions(grammar)
    return grammar


def _may_be_open(key: str) -> bool:
    return key[0].isalpha() or key in ("?word", "?er", "?est", "?mark")


def _is_word(token: str | int) -> bool:
    return isinstance(token, str) and token[0].isalpha()


def _fixed(value: Tree) -> Callable[[], Tree]:
    return lambda: value


def _add_list(grammar: Grammar, name: str, item: str) -> None:
    """`name` is one item, or several joined by one conjunction throughout."""
    rule, rest = grammar.rule, f"<more_{name}>"
    rule(name, item)
    rule(name, f"{item} {rest}", _prepend)
    rule(name, f"both {item} {rest}", lambda a, b: _prepend(a, b) if b.word == "and" else None)
    rule(name, f"either {item} {rest}", lambda a, b: _prepend(a, b) if b.word == "or" else None)
    rule(rest[1:-1], f", {item} {rest}", _prepend)
    for written, word in (("and|but|yet", "and"), ("or", "or")):
        rule(rest[1:-1], f"[,] {written} {item}", lambda a, w=word: Joined(w, (a,)))
        rule(
            rest[1:-1],
            f"[,] {written} {item} {rest}",
            lambda a, b, w=word: _prepend(a, b) if b.word == w else None,
        )
    rule(name, f"neither {item} <nor_{name}>", lambda a, b: Not(Joined("or", (a, *b))))
    rule(f"nor_{name}", f"[,] nor {item}", lambda a: (a,))
    rule(f"nor_{name}", f"[,] [nor] {item} <nor_{name}>", lambda a, b: (a, *b))


def _prepend(first: Tree, rest: Joined) -> Joined:
    return Joined(rest.word, (first, *rest.parts))


def _add_nouns(grammar: Grammar) -> None:
    rule = grammar.rule
    closed = listed("closed", "prepositions")
    rule("word", "?any", lambda word: word if _is_word(word) and word not in closed else None)
    rule("words", "<word>", lambda word: (word,))
    rule("words", "<word> <words>", lambda a, b: (a, *b) if len(b) < _MOST_WORDS else None)
    # "," stays among the words, as a sign that what comes before is an adjective.
    rule("nominal", "<words>")
    for head in _NUMBERS:
        rule("nominal", f"even {head}", _fixed(("even", head)))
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
    rule("simple", "that|this one", _fixed(Noun("that", ("thing",), "one")))
    for place, written in (("first", "first|former"), ("second", "second|latter|other")):
        rule("simple", f"the {written} [~<word>]", _fixed(Noun("pronoun", (place,), "one")))
        rule("simple", f"the {written} one", _fixed(Noun("pronoun", (place,), "one")))
    for written, number in _PRONOUNS.items():
        for word in written.split("|"):
            rule("simple", word, _fixed(Noun("pronoun", (word,), number)))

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
    _add_list(grammar, "adjectives", "<adjective>")
    _add_list(grammar, "object", "<noun>")
    rule("object", "<simple> [,] but not <simple>", lambda a, b: Joined("and", (a, Not(b))))


def _with_adjective(word: str, rest: Words) -> Words | None:
    is_list = len(rest) > 1 and not looks_plural(word) and not rest[0][0].isupper()
    return (word, ",", *rest) if is_list and len(rest) < 3 * _MOST_WORDS else None


def _after_adverb(word: str, rest: Words) -> Words | None:
    is_nominal = word == "even" and len(rest) == 1 and rest[0] in _NUMBERS
    return None if is_nominal else (word, *rest)


def _noun(determiner: str, number: str, words: Words, such: Tree) -> Noun | None:
    if such is not None and not _agrees(number, such):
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
    if not _agrees(subject.number, verb) or subject.determiner == "pronoun":
        return None
    if not subject.determiner and subject.words[0].islower():
        return None
    gap = Noun("pronoun", ("gap",))
    return Clause(subject, verb._replace(part=verb.part._replace(object=gap)))


def _add_complements(grammar: Grammar) -> None:
    rule = grammar.rule
    for word in sorted(listed("prepositions")):
        rule("preposition", word, _fixed((word,)))
    rule("link", "<preposition>")
    rule("link", "<preposition> of|to|with|for|from|on", lambda first: (*first, "of"))
    rule("link", "than", _fixed(("than",)))
    rule("quality", "<nominal> [<relative>]", partial(_quality, "is"))
    rule("quality", "a|an <nominal> [<relative>]", partial(_quality, "kind"))
    rule("quality", "someone|something <relative>", lambda a: Predicate("is", ("thing",), such=a))
    rule("quality", "[a|an] kind|kinds|type|types|sort of <words>", lambda a: Predicate("kind", a))
    rule("quality", "[a|an|the] <words> <link> <object>", _relation)
    rule("quality", "the <words>", _owned)
    rule("quality", "<word> the <words>", _ongoing)
    rule("quality", "more <word> than <object>", lambda a, b: _relation(("more", a), ("than",), b))
    rule(
        "quality",
        "one of the <words>",
        lambda a: Predicate("kind", a) if looks_plural(a[-1]) else None,
    )
    rule("quality", "<link> <object>", lambda link, it: Predicate("is", (), link, it))
    for word in (
        "on",
        "off",
        "up",
        "down",
        "in",
        "out",
        "inside",
        "outside",
        "even",
        "still",
        "just",
        "certain",
    ):
        rule("quality", word, _fixed(Predicate("is", (word,))))

    rule("quality", "able to <action>", lambda action: Tensed("can", "", action))
    rule("quality", "unable to <action>", lambda action: Not(Tensed("can", "", action)))
    rule("complement", "<quality>")
    rule("complement", "not|never <quality>", Not)
    _add_list(grammar, "complements", "<complement>")
    rule("complements", "<quality> , not <quality>", lambda a, b: Joined("and", (a, Not(b))))


def _quality(sort: str, words: Words, such: Tree) -> Predicate | None:
    if getattr(such, "sort", "") == "after" or (sort == "is" and _has_with(such)):
        return None  # "Is afraid of Bob" and "is angry with Bob" are relations.
    if sort == "is" and such is not None and not singulars(words[-1]):
        return None
    if owners := [at + 1 for at, word in enumerate(words[:-1]) if word.endswith("'s")]:
        *name, last = words[: owners[-1]]
        owner = Noun("", (*name, last.removesuffix("'s")))
        return Predicate("is", words[owners[-1] :], ("of",), owner) if such is None else None
    return Predicate(sort, words, such=such)


def _ongoing(verb: str, words: Words) -> Predicate | None:
    """ "Is chasing the dog"."""
    is_verb = verb.endswith("ing") and verb.islower() and plain_verbs(verb)
    return Predicate("is", (verb,), (), Noun("the", words)) if is_verb else None


def _owned(words: Words) -> Predicate | None:
    owned = _quality("is", words, None)
    if owned is None or owned.object is None:
        return None
    return owned._replace(object=owned.object._replace(determiner="the"))


def _has_with(such: Tree) -> bool:
    return isinstance(such, Predicate) and such.words == ("have",)


def _relation(words: Words, link: Words, other: Tree) -> Predicate | None:
    if words[-1] in ("able", "unable", "kind", "kinds", "type", "types", "sort") and (
        link == (("to",) if "able" in words[-1] else ("of",))
    ):
        return None
    return Predicate("is", words, link, other)


def _add_verbs(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("verb", "<word>", lambda word: word if _may_be_verb(word) else None)
    for word in ("has", "have", "had"):
        rule("verb", word, _fixed(word))
    rule("doing", "<verb> [<object>]", lambda verb, it: Predicate("verb", (verb,), (), it))
    rule("doing", "<verb> <link> [<object>]", lambda a, b, c: Predicate("verb", (a,), b, c))
    rule(
        "doing",
        "<verb> [a|an] <word> <preposition> <simple>",
        lambda a, b, link, it: Predicate("verb", (a,), (b, *link), it) if b.islower() else None,
    )
    for written, number in (("has", "one"), ("have", "many")):
        rule("predicate", f"{written} <word> [<link>] <simple>", partial(_perfect, number, False))
        rule(
            "predicate",
            f"{written} not|never <word> [<link>] <simple>",
            partial(_perfect, number, True),
        )
    rule("finite", "<verb>", lambda verb: _tensed(Predicate("verb", (verb,))))
    rule("action", "<doing>", lambda it: None if ends_in_s(it.words[0]) else it)
    rule("action", "be|become <complements>")
    _add_list(grammar, "actions", "<action>")

    rule("predicate", "<doing>", _tensed)
    rule("predicate", "never <doing>", lambda it: (t := _tensed(it))._replace(part=Not(t.part)))
    for word, (mood, number) in _COPULAS.items():
        rule("predicate", f"{word} [all|each] <complements>", _in(mood, number))
    rule("predicate", "becomes <complements>", _in("present", "one"))
    rule("predicate", "become <complements>", _in("present", "many"))
    for written, (mood, number) in _AUXILIARIES.items():
        tensed = _in(mood, number)
        rule("predicate", f"{written} <actions>", tensed)
        rule("predicate", f"{written} not|never <actions>", lambda it, t=tensed: t(Not(it)))
    _add_list(grammar, "predicates", "<predicate>")


def _may_be_verb(word: str) -> bool:
    return word.islower() and word not in listed("persons", "things") and word[:6] != "become"


def _perfect(number: str, denied: bool, verb: str, link: Words | None, other: Noun) -> Tree:
    if not is_past(verb) or not (link or other.determiner or other.words[0][0].isupper()):
        return None  # "Has striped fur" has no participle.
    doing = Predicate("verb", (verb,), link or (), other)
    return Tensed("past", number, Not(doing) if denied else doing)


def _in(mood: str, number: str) -> Callable[[Tree], Tensed]:
    return lambda part: Tensed(mood, number, part)


def _tensed(doing: Predicate) -> Tensed:
    verb = doing.words[0]
    if verb == "had" or is_past(verb):
        return Tensed("past", "", doing)
    return Tensed("present", "one" if ends_in_s(verb) else "many", doing)


def _numbers(predicate: Tree) -> set[str]:
    match predicate:
        case Tensed(number=number) if number:
            return {number}
        case Not(part):
            return _numbers(part)
        case Joined(_, parts):
            return set().union(*map(_numbers, parts))
    return set()


def _agrees(number: str, predicate: Tree) -> bool:
    return len((_numbers(predicate) | {number}) - {""}) < 2


def _clause(subject: Tree, predicate: Tree) -> Clause | None:
    """Gives the subject the number of its verb."""
    if not isinstance(subject, Noun):
        is_plural = isinstance(subject, Joined) and subject.word == "and"
        return Clause(subject, predicate) if _agrees("many" * is_plural, predicate) else None
    if not _agrees(subject.number, predicate):
        return None
    number = subject.number or next(iter(_numbers(predicate)), "")
    if subject.such is not None and not _agrees(number, subject.such):
        return None
    return Clause(subject._replace(number=number), predicate)


def _add_statements(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", "<object> [all|both|each] <predicates>", _clause)
    rule("clause", "it is not true that <clause>", Not)
    rule("clause", "it is false that <clause>", Not)
    rule("clause", "it is true that <clause>")
    rule("clause", "<letter> [holds]")
    rule("clause", "<letter> is true")
    rule("clause", "not <letter>", Not)
    rule("clause", "<letter> is false", Not)
    rule("clause", "<letter> is not true", Not)
    rule("letter", "<word>", _proposition)
    rule("inverted", "is <letter> true")
    rule("clause", "there is|are <noun>", _there)
    rule("clause", "there is|are no <nominal> that|who|which <predicates>", _none)
    rule("clause", "<simple> , a|an <nominal> , <predicates>", _apposed)
    rule("clause", "<number> <predicates>", _clause)
    rule("number", "?1", lambda number: Noun("", (str(number),), "one"))
    rule(
        "inverted", "is <number> <complements>", lambda a, b: Clause(a, Tensed("present", "one", b))
    )
    rule(
        "clause",
        "<simple> , who|which <predicates> , <predicates>",
        lambda subject, a, b: _clause(subject, Joined("and", (a, b))),
    )
    for between in ("implies|means|entails being", "makes you|someone|something|one|it"):
        rule("clause", f"being <complements> {between} <complements>", _being)
    rule("clause", "to be <complements> is to be <complements>", _being)
    rule("statement", "if <adjectives> [,] then <adjectives>", _being_adjectives)
    rule("statement", "<clause> , <clause>", lambda a, b: Joined("and", (a, b)))
    _add_list(grammar, "clauses", "<clause>")
    rule("statement", "<clauses>")
    for written, word in (("if|when|whenever", "if"), ("unless", "unless")):
        rule(
            "statement",
            f"{written} <clauses> [,] [then] <clauses>",
            lambda a, b, w=word: Conditional(w, a, b, True),
        )
    rule(
        "statement",
        "<clauses> implies [that] <clauses>",
        lambda a, b: Conditional("if", a, b, True),
    )
    for written, word in (
        ("if|when|whenever", "if"), ("unless", "unless"), ("only if|when", "only if"),
        ("iff", "iff"),
    ):  # fmt: skip
        rule(
            "statement",
            f"<clauses> [,] {written} <clauses>",
            lambda a, b, w=word: Conditional(w, b, a, False),
        )


_THERE = Noun("pronoun", ("there",))


def _proposition(letter: str) -> Clause | None:
    return Clause(_THERE, Predicate("is", (letter,))) if len(letter) == 1 else None


def _there(noun: Noun) -> Clause | None:
    is_plain = noun.such is None and noun.determiner in ("", "a", "no")
    is_plain &= noun.words[-1] not in listed("persons", "things")
    return Clause(_THERE, Predicate("verb", ("exist",), (), noun)) if is_plain else None


def _none(words: Words, predicate: Tree) -> Clause | None:
    return _clause(Noun("no", words), predicate)


def _apposed(subject: Noun, words: Words, predicate: Tree) -> Clause | None:
    return _clause(subject, Joined("and", (Predicate("kind", words), predicate)))


def _being_adjectives(condition: Tree, result: Tree) -> Clause | None:
    first = condition
    while not isinstance(first, Predicate):
        first = first.parts[0] if isinstance(first, Joined) else first.part
    return _being(condition, result) if len(first.words[0]) > 1 else None


def _being(condition: Tree, result: Tree) -> Clause:
    return Clause(Noun("all", ("something",), "one", condition), result)


def _add_questions(grammar: Grammar) -> None:
    rule = grammar.rule
    for word, (mood, number) in _COPULAS.items():
        tensed = _in(mood, number)
        rule("inverted", f"{word} <object> <complements>", lambda a, b, t=tensed: _clause(a, t(b)))
    for written, (mood, number) in _AUXILIARIES.items():
        tensed = _in(mood, number)
        rule("inverted", f"{written} <object> <actions>", lambda a, b, t=tensed: _clause(a, t(b)))
        rule(
            "inverted",
            f"{written} <object> not <actions>",
            lambda a, b, t=tensed: _clause(a, t(Not(b))),
        )
        rule(
            "inverted",
            f"who|whom|what {written} <simple> <verb> [<link>]",
            lambda a, verb, link, t=tensed: _clause(
                a, t(Predicate("verb", (verb,), link or (), _WHO))
            ),
        )
    rule("inverted", "is|are there <noun>", _there)
    rule("inverted", "who|what <predicates>", lambda it: Clause(_WHO, it))
    rule("inverted", "which [of] [them|these] [one|ones] <predicates>", lambda it: Clause(_WHO, it))
    rule(
        "inverted",
        "which|what [of] [the] <words> <predicates>",
        lambda words, it: Clause(Noun("which", words, "many"), it),
    )
    rule(
        "inverted",
        "who|whom|what is|are <simple> <word> <preposition>",
        lambda a, word, link: Clause(a, Predicate("is", (word,), link, _WHO)),
    )
    rule("question", "<inverted>")
    rule(
        "question",
        "if <clauses> [,] [then] <inverted>",
        lambda a, b: Conditional("given", a, b, True),
    )


_WHO = Noun("which", ("something",))
