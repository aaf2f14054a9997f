"""What is said of a subject: a complement of "is", or a verb with its object."""

from functools import partial

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.english.kinds import is_past
from vfr_fast.reading.logic.forms import ends_in_s, looks_plural, plain_verbs, singulars
from vfr_fast.reading.logic.grammar.agreement import AUXILIARIES, COPULAS, in_mood, with_tense
from vfr_fast.reading.logic.grammar.building import add_list, fixed
from vfr_fast.reading.logic.syntax import (
    Joined,
    Not,
    Noun,
    Predicate,
    Tensed,
    Tree,
    Words,
)
from vfr_fast.reading.logic.words import listed


def add_complements(grammar: Grammar) -> None:
    rule = grammar.rule
    for word in sorted(listed("prepositions")):
        rule("preposition", word, fixed((word,)))
    rule("link", "<preposition>")
    rule("link", "<preposition> of|to|with|for|from|on", lambda first: (*first, "of"))
    rule("link", "than", fixed(("than",)))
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
    for word in sorted(listed("closed_qualities")):
        rule("quality", word, fixed(Predicate("is", (word,))))

    rule("quality", "able to <action>", lambda action: Tensed("can", "", action))
    rule("quality", "unable to <action>", lambda action: Not(Tensed("can", "", action)))
    rule("complement", "<quality>")
    rule("complement", "not|never <quality>", Not)
    add_list(grammar, "complements", "<complement>")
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


def add_verbs(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("verb", "<word>", lambda word: word if _may_be_verb(word) else None)
    for word in ("has", "have", "had"):
        rule("verb", word, fixed(word))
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
    rule("finite", "<verb>", lambda verb: with_tense(Predicate("verb", (verb,))))
    rule("action", "<doing>", lambda it: None if ends_in_s(it.words[0]) else it)
    rule("action", "be|become <complements>")
    add_list(grammar, "actions", "<action>")

    rule("predicate", "<doing>", with_tense)
    rule("predicate", "never <doing>", lambda it: (t := with_tense(it))._replace(part=Not(t.part)))
    for word, (mood, number) in COPULAS.items():
        rule("predicate", f"{word} [all|each] <complements>", in_mood(mood, number))
    rule("predicate", "becomes <complements>", in_mood("present", "one"))
    rule("predicate", "become <complements>", in_mood("present", "many"))
    for written, (mood, number) in AUXILIARIES.items():
        tensed = in_mood(mood, number)
        rule("predicate", f"{written} <actions>", tensed)
        rule("predicate", f"{written} not|never <actions>", lambda it, t=tensed: t(Not(it)))
    add_list(grammar, "predicates", "<predicate>")


def _may_be_verb(word: str) -> bool:
    return word.islower() and word not in listed("persons", "things") and word[:6] != "become"


def _perfect(number: str, denied: bool, verb: str, link: Words | None, other: Noun) -> Tree:
    if not is_past(verb) or not (link or other.determiner or other.words[0][0].isupper()):
        return None  # "Has striped fur" has no participle.
    doing = Predicate("verb", (verb,), link or (), other)
    return Tensed("past", number, Not(doing) if denied else doing)
