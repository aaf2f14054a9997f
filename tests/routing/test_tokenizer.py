import pickle
import random

import pytest
import routing_model as model

from vfr_fast.errors import InvalidError
from vfr_fast.routing import Alphabet, TokenClass
from vfr_fast.routing.alphabet import SHAPES

BY_SHAPE = Alphabet([TokenClass(shape, shape) for shape in SHAPES], 1024)
WORDS = "a i the is tall émile can't # ? eighteen multiplication counterclockwise"
SUFFIXES = "s ss er ler est n't wise"


def random_alphabet(rng):
    count = rng.randint(1, 12)

    def dealt(entries):
        owners = [rng.randrange(count + 1) for _ in entries]
        return [
            " ".join(entry for entry, owner in zip(entries, owners, strict=True) if owner == n)
            for n in range(count)
        ]

    lists = zip(dealt(SHAPES), dealt(WORDS.split()), dealt(SUFFIXES.split()), strict=True)
    keeps = ("all", "all", "collapse", "none", 1, 3)
    classes = [TokenClass(f"c{n}", *each, rng.choice(keeps)) for n, each in enumerate(lists)]
    return Alphabet(classes, rng.choice([1, 4, 15, 1024]))


@pytest.mark.parametrize("seed", range(12))
def test_tokens_and_classes_equal_the_models(seed):
    rng = random.Random(seed)
    for _ in range(150):
        alphabet, text = random_alphabet(rng), model.random_text(rng)
        expected = model.tokens(alphabet, text)
        assert alphabet.tokens_of(text) == expected, text
        kept = [token.token_class for token in expected if token.kept]
        assert [alphabet.names[number] for number in alphabet.classes_of(text)] == kept, text


def shapes(text):
    return " ".join(token.shape for token in BY_SHAPE.tokens_of(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Then Ann left. Bob too!", "opening name word stop opening word stop"),
        ("Émile met Łukasz", "opening word name"),
        ("1,250,000.5 .5 1e9 3rd 3:30 12kg", "number number number ordinal time number word"),
        ("1,2", "number comma number"),
        ("2x − y² ≤ ½ × x1", "term operator letter operator comparison number operator code"),
        ("3 x 4x5", "number operator number operator number"),
        ("A cat and I ran", "word word word word word"),
        ("A is a or B", "capital word letter word capital"),
        ("3*i plus a+1", "number operator letter word letter operator number"),
        ("twenty-one x-y", "word symbol word letter operator letter"),
        ("“Isn’t” €5, 3%?", "quote opening quote currency number comma number percent question"),
        ("Pick:\n(A) Ann\nB. Bob", "opening colon line option opening line option opening"),
        ("f(a) (x + b) 2", "letter open letter close open letter operator letter close number"),
        ("- Ann\n• Bob\n3. Cy", "bullet opening line bullet opening line bullet opening"),
        ("- 3", "operator number"),
        ("", ""),
        ("\ud800\0🙂", "symbol symbol"),
    ],
)
def test_shapes(text, expected):
    assert shapes(text) == expected


ROWS = ["530070000", "600195000", "098000060"] * 3


@pytest.mark.parametrize("blank", "0._")
@pytest.mark.parametrize(
    "board",
    [
        "".join(ROWS),
        "\r\n".join(ROWS),
        " / ".join(ROWS),
        "\n".join(map(" ".join, ROWS)),
        "\n".join(map(";".join, ROWS)),
        "],\n[".join(map(", ".join, ROWS)),
        "\n---+---+---\n".join(f"{row[:3]}|{row[3:6]}│{row[6:]}" for row in ROWS),
        "4 0 0 0\n0 3 2 0\n3 0 0 4\n0 0 4 0",
        "0 16 0 9 0 0 12 3\n" * 2,
    ],
)
def test_a_board_is_one_token(board, blank):
    assert shapes(f"Solve: {board.replace('0', blank)}") == "opening colon cells"


@pytest.mark.parametrize(
    "text",
    [
        "123456789 + 987654321",
        "It is 12345.6789.",
        "100,000,000,000,000,000",
        "1, 2, 3, 4, 5, 6, 7, 8, 9, 10",
        "10 20 30 40 50 60 70 80 90",
        "0.5, 0.1, 0.2, 0.3, 0.4, 0.6",
        "2 + 2 = __________",
        "Well..........",
    ],
)
def test_numbers_and_dots_are_no_board(text):
    assert "cells" not in shapes(text)


def test_the_way_a_text_was_saved_changes_nothing():
    text = "Ann isn't first.\n- Bob has 2 cats.\nWho is last?"
    saved = "\ufeff\n" + text.replace(" ", "\u00a0").replace("\n", " \r\n\r\n").replace("'", "’")
    assert BY_SHAPE.classes_of(saved + "\r\n") == BY_SHAPE.classes_of(text)


def test_reading_stops_at_the_cut():
    alphabet = Alphabet([TokenClass("N", "number"), TokenClass("W", "word", keep="collapse")], 3)
    assert [token.text for token in alphabet.tokens_of("we had 2 cats and 3 dogs")][-1] == "cats"


@pytest.mark.parametrize(
    ("classes", "cut", "complaint"),
    [
        ([], 15, "from 1 to 64 classes"),
        ([TokenClass(str(n)) for n in range(65)], 15, "from 1 to 64 classes"),
        ([TokenClass("A")], 0, "the cut"),
        ([TokenClass("A"), TokenClass("A")], 15, "class 'A' is listed twice"),
        ([TokenClass("A", "nunber")], 15, "did you mean 'number'"),
        ([TokenClass("A", "word word")], 15, "shape 'word' is listed twice"),
        ([TokenClass("A", words="If"), TokenClass("B", words="if")], 15, "'if' is listed twice"),
        ([TokenClass("A", suffixes="s s")], 15, "suffix 's' is listed twice"),
        ([TokenClass("A", words="w" * 17)], 15, "longer than 16 bytes"),
        ([TokenClass("A", suffixes="w" * 9)], 15, "longer than 8 bytes"),
        ([TokenClass("A", words="a\0b")], 15, "unprintable"),
        ([TokenClass("A", words=["a"])], 15, "one string"),
        ([TokenClass("A", words=" ".join(map(str, range(65_536))))], 15, "too many words"),
        ([TokenClass("A", keep=-1)], 15, "keep must be"),
    ],
)
def test_an_ill_formed_alphabet_is_explained(classes, cut, complaint):
    with pytest.raises(InvalidError, match=complaint):
        Alphabet(classes, cut)


def test_round_trips():
    alphabet = random_alphabet(random.Random(0))
    assert Alphabet.from_dict(alphabet.to_dict()) == alphabet != BY_SHAPE
    assert pickle.loads(pickle.dumps(alphabet)) == alphabet
