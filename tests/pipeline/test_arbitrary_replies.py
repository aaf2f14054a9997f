"""A server may ignore a grammar, so every caller of a model must survive any reply."""

import random

import pytest

import vfr_fast as vfr
from vfr_fast.models import Reply
from vfr_fast.reading.glossing import notation, speech
from vfr_fast.routing import Alphabet, TokenClass
from vfr_fast.routing.learning.asking import ModelOracle

ROUNDS = 40
OPENING = "There are three friends: Ana, Bob and Cy. "
READABLE = OPENING + "Ana is older than Bob. Cy is the youngest. Who is the oldest?"
ODD = OPENING + "Ana out-greybeards Bob. Cy is the youngest. Who is the oldest?"
ODD_QUESTION = OPENING + "Ana is older than Bob. Cy is the youngest. Whose beard wins for Ana?"
UNNAMED = "zed pips quill to the first post; quill pips vex. the first one home?"
STORY = "Sam has 3 pens and buys 4 more. He gives away 0. How many pens does he have now?"

RUBBISH = [
    *("", " ", "\n", "\0", "\ud800", "�", "{}", "[", "<|im_end|>", "I cannot help with that."),
    *("X", "who", "where", "whether", "which", "if so", "not", ",", "X older", "X older W"),
    *(
        "X older Y by",
        "X older Y by many",
        "X umpteenth",
        "order please",
        "which ever",
        "=>",
        " => ",
    ),
    *("Items: , \nEnds:  ,  ", "answer =", "answer = answer", "The answer is", "(" * 3000),
]
GLOSSES = "X|Y|X|Y|W|not|older|younger|directly|by 2|by 9|beside|between|first|eighth|last|middle"
GLOSSES += "|end|or|,|if|so|who|where|whether|which|must|order|reverse|none"
CLAIMS = (
    "Ana, Bob: nearer oldest|Bob, Ana: nearer oldest|Ana, Ana: adjacent|Cy: #1 from youngest"
    "|Cy: #0 from oldest|Cy: #٣ from oldest|Ana, Bob: distance 3|Ana, Ana, Bob: between|none"
    "|unclear|not|or|if|then|;|ask who #1 from oldest|ask which must|ask whether|Ana > Bob"
    "|ask where Ana from oldest|position(Cy, 99999999999999)|before({0},{x})"
    "|zed, quill: nearer first|ask who #1 from first|quill, vex: nearer first"
)
SUMS = (
    "3|4|0|3|4|+|-|*|/|(|)|.|3.4.3|3 4|1e9|3e4|_|pens|answer|\nanswer = |\nanswer = pens|\npens ="
    f"|\nThe answer is|1/0|0/0|\\frac{{1}}{{0}}|%|²|½|٣|million|1,000|{'9' * 5000}|0.{'0' * 5000}1"
)


class Saying:
    """Says whatever a function makes of the last message, and claims to be sure of it."""

    name = "saying"

    def __init__(self, say, is_reader=False):
        self._say, self.is_reader, self.calls = say, is_reader, 0

    def complete(self, messages, **options):
        self.calls += 1
        return Reply(self._say(messages[-1].content), 1, 1)


def babble(rng, pieces, most):
    return " ".join(rng.choices(pieces.split("|"), k=rng.randint(1, most)))


@pytest.mark.parametrize(
    ("text", "reader"), [(ODD, "auto"), (ODD_QUESTION, "auto"), (ODD, "model"), (UNNAMED, "model")]
)
@pytest.mark.parametrize("is_reader", [False, True])
def test_rubbish_leaves_an_order_unread(text, reader, is_reader):
    for reply in RUBBISH:
        model = Saying(lambda _, reply=reply: reply, is_reader)
        result = vfr.ask(text, model=model, reader=reader)
        assert (result.status, result.answer) == ("unread", None), reply
        assert model.calls or (is_reader and text == UNNAMED)


def test_rubbish_leaves_a_word_problem_unread():
    for reply in RUBBISH:
        model = Saying(lambda _, reply=reply: reply)
        assert (vfr.ask(STORY, model=model).status, model.calls) == ("unread", 2), reply


def test_rubbish_gives_the_router_no_opinion():
    def opinions(reply):
        alphabet = Alphabet([TokenClass("number", shapes="number")])
        oracle = ModelOracle(Saying(lambda _: reply), alphabet, ["ordering", "logic"])
        return oracle.opinions([(0,)], "ordering")

    assert opinions("order") == {(0,): True}
    assert not any(map(opinions, RUBBISH))


def test_whatever_passes_for_the_notation_has_a_meaning():
    rng = random.Random(0)
    replies = {babble(rng, GLOSSES, 5) for _ in range(20_000)}
    passed = [reply for reply in replies if speech.is_grammatical(reply, "XY", "oldest")]
    assert len(passed) > 30
    for reply in set(passed) - {notation.NONE}:
        assert "W" not in reply
        assert notation.meaning_of(notation.canonical(speech.heard(reply, "oldest")), "age")


@pytest.mark.parametrize("text", [ODD, ODD_QUESTION, READABLE])
def test_babbled_glosses_certify_nothing_wrong(text):
    rng = random.Random(1)
    for _ in range(ROUNDS):
        said = rng.choice(["", "X ", "whether X "]) + babble(rng, GLOSSES, 3)

        def say(request, said=said):
            shown = notation.letters_in(request)
            return notation.renamed(said, dict(zip("XY", shown, strict=False)))

        result = vfr.ask(text, model=Saying(say, is_reader=True), reader="model")
        assert result.trust != "certified" or (text, result.answer) == (READABLE, "Ana"), said


@pytest.mark.parametrize("text", [ODD, ODD_QUESTION, READABLE, UNNAMED])
def test_babbled_formalizations_certify_nothing_wrong(text):
    rng = random.Random(2)
    sentences = text.replace(". ", ".\n").splitlines()

    def say(_):
        if text == UNNAMED and rng.random() < 0.5:
            items = babble(rng, "zed,|quill,|vex,|zed|vex|,|the|?|Zed,", 4)
            return f"Items: {items}\nEnds: {babble(rng, 'first|first| |?', 1)}, last"
        return "\n".join(
            f"{each} => {babble(rng, CLAIMS, rng.choice([1, 4]))}" for each in sentences
        )

    for _ in range(ROUNDS):
        result = vfr.ask(text, model=Saying(say), reader="model")
        assert result.trust != "certified" or (text, result.answer) == (READABLE, "Ana")


@pytest.mark.parametrize("options", ["", "\n(A) 7\n(B) 12"])
def test_babbled_sums_are_never_certified(options):
    rng = random.Random(3)

    def say(_):
        return rng.choice(["answer = ", "pens = 3\nanswer = ", ""]) + babble(rng, SUMS, 5)

    for _ in range(ROUNDS):
        assert vfr.ask(STORY + options, model=Saying(say)).trust != "certified"
