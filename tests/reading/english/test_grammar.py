import random
from functools import cache
from itertools import product

import pytest

from vfr_fast.reading.english.grammar import MAX_WORDS, Grammar, TooComplexError
from vfr_fast.reading.english.lexicon import Lexicon


@pytest.fixture
def grammar():
    lexicon = Lexicon()
    lexicon.add_classes({"SIZE": {"big": "big, very large", "small": "small"}})
    return Grammar(lexicon)


def test_classes_phrases_options_names_and_shapes(grammar):
    grammar.rule("fact", "[~ARTICLE] NAME ~BE [NEGATION] SIZE", lambda who, _, size: (who, size))
    grammar.rule("fact", "NAME is|was ?er", lambda who, word: (who, word))
    assert grammar.parse("fact", ["the", "ox", "is", "very", "large"], {1: [(2, "Ox")]}) == [
        ("Ox", "big")
    ]
    assert grammar.parse("fact", ["ox", "was", "sweeter"], {0: [(1, "Ox")]}) == [("Ox", "sweeter")]
    assert grammar.parse("fact", ["ox", "is", "very"], {0: [(1, "Ox")]}) == []
    assert grammar.parse("fact", ["ox", "is", "big", "now"], {0: [(1, "Ox")]}) == []


def test_an_action_can_reject(grammar):
    grammar.rule("even", "NUMBER", lambda k: None if k % 2 else k)
    assert [grammar.parse("even", [word], {}) for word in ("zero", "one")] == [[0], []]


def test_long_and_explosive_sentences_are_refused(grammar):
    grammar.rule("tree", "x", lambda: "x")
    grammar.rule("tree", "x <tree> [<tree>]", lambda *parts: parts)
    for length in (40, MAX_WORDS + 1):
        with pytest.raises(TooComplexError):
            grammar.parse("tree", ["x"] * length, {})


def test_finding_phrases(grammar):
    assert grammar.lexicon.find("SIZE", ["a", "very", "large", "very", "small", "ox"]) == [
        (1, 3),
        (4, 5),
    ]


@pytest.mark.parametrize("seed", range(30))
def test_random_grammars_give_the_trees_that_trying_every_split_gives(grammar, seed):
    rng = random.Random(seed)
    parts = ["<p>", "<q>", "<r>"]
    rules = {
        part: {
            (rng.choice(["x", "y", *parts[k + 1 :]]), *rng.choices(["x", "y", *parts], k=length))
            for length in (0, 1, rng.randint(1, 2))
        }
        for k, part in enumerate(parts)
    }
    for part, patterns in rules.items():
        for pattern in patterns:
            grammar.rule(part[1], " ".join(pattern), lambda *inner, rule=pattern: (rule, inner))

    @cache
    def trees(symbols, words):
        if not symbols or not words:
            return [] if symbols or words else [()]
        first, rest = symbols[0], symbols[1:]
        if first not in rules:
            return trees(rest, words[1:]) if words[0] == first else []
        return [
            ((pattern, inner), *later)
            for cut in range(1, len(words) + 1)
            for pattern in rules[first]
            for inner in trees(pattern, words[:cut])
            for later in trees(rest, words[cut:])
        ]

    for words in (w for length in range(1, 5) for w in product("xy", repeat=length)):
        assert set(grammar.parse("p", list(words), {})) == {t[0] for t in trees(("<p>",), words)}
