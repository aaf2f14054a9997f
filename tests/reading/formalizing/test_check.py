import pytest
from scripted_loop import FIR, OAK, c, drafted

from vfr_fast.reading.formalizing.check import check
from vfr_fast.reading.formalizing.task import Draft

BOTH = (
    "The oak beats the fir and the yew.",
    "clue",
    *(c("before", "oak", x) for x in ("fir", "yew")),
)
DWARFS = ("The oak dwarfs the fir.", "unread")
RIGHT_OAK = (OAK, "oak, red elm: nearer tallest")


def kinds(*lines, **options):
    return [found.kind for found in check(*drafted(*lines, **options))]


@pytest.mark.parametrize(
    ("sentence", "written", "found"),
    [
        (OAK, "oak, red elm: nearer tallest", []),
        (OAK, "red elm, oak: nearer shortest", []),
        (OAK, "not oak, red elm: nearer shortest", []),
        (OAK, "oak, yew: nearer tallest", ["ungrounded"]),
        (OAK, "oak, red elm: nearer shortest", ["unsupported"]),
        (OAK, "oak, red elm: just nearer tallest", ["unsupported"]),
        (OAK, "not oak: #1 from shortest", ["missing"]),
        (OAK, "none", ["missing"]),
        (OAK, "oak wins", ["malformed"]),
        (OAK, "unclear", ["unclear"]),
        (FIR, "fir: #1 from shortest", ["unsupported"]),
        (BOTH, "oak, fir: nearer tallest", ["missing"]),
        (BOTH, "oak, yew: nearer tallest; oak, fir: nearer tallest", []),
        (DWARFS, "oak, fir: nearer tallest", []),
        (DWARFS, "oak, yew: nearer tallest", ["ungrounded", "missing"]),
        (DWARFS, "oak, oak: adjacent", ["unsupported", "missing"]),
        (DWARFS, "none", ["missing"]),
        (("Good morning!", "unread"), "none", []),
        (("Good morning!", "unread"), "oak, fir: adjacent", ["unsupported"]),
    ],
)
def test_one_sentence(sentence, written, found):
    assert kinds((sentence, written)) == found


def test_a_pronoun_reaches_only_the_names_just_before_it():
    it = ("It is also the tallest.", "unread")
    assert kinds(RIGHT_OAK, (it, "oak: #1 from tallest")) == []
    assert kinds(RIGHT_OAK, (it, "yew: #1 from tallest")) == ["ungrounded"]
    assert kinds(RIGHT_OAK, (it, "none")) == ["missing"]


@pytest.mark.parametrize("words", ["The yew is not here.", "Nothing stands between the first two."])
def test_a_sentence_that_may_bear_on_the_order_cannot_be_set_aside(words):
    assert kinds(RIGHT_OAK, ((words, "unread"), "none")) == ["missing"]


@pytest.mark.parametrize(
    ("words", "written", "found"),
    [
        ("Which is the tallest?", "ask who #1 from tallest", []),
        ("How many leaves has the tallest?", "ask who #1 from tallest", ["unsupported"]),
        ("If the fir is last, which is first?", "ask who #1 from tallest", ["missing"]),
        ("Which position has the fir?", "ask where yew from tallest", ["ungrounded", "missing"]),
        ("Which could be true?", "ask which could", ["unsupported"]),
    ],
)
def test_questions(words, written, found):
    assert kinds(RIGHT_OAK, ((words, "unread"), written), question=None) == found


def test_a_line_left_out_and_a_line_made_up():
    task, draft = drafted(RIGHT_OAK, (FIR, "none"))
    found = check(task, Draft({0: draft.lines[0]}, strays=("The yew is last. => none",)))
    assert [(one.kind, one.sentence) for one in found] == [("ungrounded", None), ("missing", 1)]
