import random

import pytest

from vfr_fast.reading.english.tokens import TOKEN, Tokens, plain, words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Mei-Lan isn’t “first”", ["mei", "lan", "isn't", "first"]),
        ("Ana's left, O'Neill", ["ana", "'s", "left", ",", "o'neill"]),
        ("**Zoë** - seat -1", ["zoë", "-", "seat", "-", "1"]),
        ("seats 1-2", ["seats", "1", "-", "2"]),
        ("Zoe\u0308\u00a0won", ["zoe\u0308", "won"]),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


def test_offsets_and_quotes_point_into_the_text():
    text = "So: Dr. Mei-Lan\n  Wu won"
    tokens = Tokens(text, 4, len(text))
    assert text[slice(*tokens.offsets(1, 3))] == "Mei-Lan"
    assert tokens.quote(0, 4) == "Dr. Mei-Lan Wu"


def test_capitals_are_quoted_but_say_nothing_in_an_uncased_text():
    tokens = Tokens("RED VAN", 0, 7, cased=False)
    assert (tokens.written, tokens.quote(0, 2)) == (["red", "van"], "RED VAN")


def test_splitting_agrees_with_the_pattern():
    rng = random.Random(1)
    for _ in range(2000):
        text = "".join(rng.choices("aBİß²_9: \t-'’,\u0301", k=rng.randint(0, 6)))
        assert len(plain(text)) == len(text)
        assert words_of(text) == [token.lower() for token in TOKEN.findall(plain(text))]
