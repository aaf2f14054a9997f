"""Statements and questions."""

from vfr_fast.reading.english.grammar import Grammar
from vfr_fast.reading.logic.grammar.agreement import AUXILIARIES, COPULAS, clause_of, in_mood
from vfr_fast.reading.logic.grammar.building import add_list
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

_THERE = Noun("pronoun", ("there",))
_WHO = Noun("which", ("something",))


def add_statements(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("clause", "<object> [all|both|each] <predicates>", clause_of)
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
    rule("clause", "<number> <predicates>", clause_of)
    rule("number", "?1", lambda number: Noun("", (str(number),), "one"))
    rule(
        "inverted", "is <number> <complements>", lambda a, b: Clause(a, Tensed("present", "one", b))
    )
    rule(
        "clause",
        "<simple> , who|which <predicates> , <predicates>",
        lambda subject, a, b: clause_of(subject, Joined("and", (a, b))),
    )
    for between in ("implies|means|entails being", "makes you|someone|something|one|it"):
        rule("clause", f"being <complements> {between} <complements>", _being)
    rule("clause", "to be <complements> is to be <complements>", _being)
    rule("statement", "if <adjectives> [,] then <adjectives>", _being_adjectives)
    rule("statement", "<clause> , <clause>", lambda a, b: Joined("and", (a, b)))
    add_list(grammar, "clauses", "<clause>")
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


def _proposition(letter: str) -> Clause | None:
    return Clause(_THERE, Predicate("is", (letter,))) if len(letter) == 1 else None


def _there(noun: Noun) -> Clause | None:
    is_plain = noun.such is None and noun.determiner in ("", "a", "no")
    is_plain &= noun.words[-1] not in listed("persons", "things")
    return Clause(_THERE, Predicate("verb", ("exist",), (), noun)) if is_plain else None


def _none(words: Words, predicate: Tree) -> Clause | None:
    return clause_of(Noun("no", words), predicate)


def _apposed(subject: Noun, words: Words, predicate: Tree) -> Clause | None:
    return clause_of(subject, Joined("and", (Predicate("kind", words), predicate)))


def _being_adjectives(condition: Tree, result: Tree) -> Clause | None:
    first = condition
    while not isinstance(first, Predicate):
        first = first.parts[0] if isinstance(first, Joined) else first.part
    return _being(condition, result) if len(first.words[0]) > 1 else None


def _being(condition: Tree, result: Tree) -> Clause:
    return Clause(Noun("all", ("something",), "one", condition), result)


def add_questions(grammar: Grammar) -> None:
    rule = grammar.rule
    for word, (mood, number) in COPULAS.items():
        tensed = in_mood(mood, number)
        rule(
            "inverted", f"{word} <object> <complements>", lambda a, b, t=tensed: clause_of(a, t(b))
        )
    for written, (mood, number) in AUXILIARIES.items():
        tensed = in_mood(mood, number)
        rule("inverted", f"{written} <object> <actions>", lambda a, b, t=tensed: clause_of(a, t(b)))
        rule(
            "inverted",
            f"{written} <object> not <actions>",
            lambda a, b, t=tensed: clause_of(a, t(Not(b))),
        )
        rule(
            "inverted",
            f"who|whom|what {written} <simple> <verb> [<link>]",
            lambda a, verb, link, t=tensed: clause_of(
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
