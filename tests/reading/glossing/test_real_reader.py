"""The trained reader, and the untrained base model, through llama.cpp."""

import pytest
from real_model import small_model

import vfr_fast as vfr
from vfr_fast.limits import Deadline
from vfr_fast.reading.glossing import Translator
from vfr_fast.reading.glossing.masking import Masked
from vfr_fast.reading.glossing.notation import letters_in, meaning_of

pytestmark = pytest.mark.model

# Only the last two, which are plain, can be among the training phrasings.
PHRASINGS = [
    ("X positively dwarfs little Y.", "tallest", "X before Y"),
    ("There's no starting X till we've got Y out of the way.", "first", "Y before X"),
    ("As ever, X will bring the evening to a close.", "first", "X last"),
    ("Hope the puppy has settled in!", "first", "none"),
    ("So who ended up with the silver medal?", "first", "who second"),
    ("X is after Y.", "first", "Y before X"),
    ("X costs more than Y.", "cheapest", "Y before X"),
]


def translate(name, sentence, first):
    model = small_model(name)
    masked = Masked(sentence, tuple(letters_in(sentence)))
    return Translator(model, model.is_reader, {}, Deadline(600)).translate(masked, first)


@pytest.mark.parametrize(("sentence", "first", "reading"), PHRASINGS)
def test_it_reads_new_phrasings(sentence, first, reading):
    found = translate("reader", sentence, first)
    assert (found.reading, found.doubt) == (reading, "")


def test_once_pulled_it_is_used_unasked(monkeypatch):
    small_model("reader")
    monkeypatch.setenv("VFR_THREADS", "1")
    text = (
        "There are three cousins: Ana, Bob and Cy. Ana was learning to crawl the summer Bob "
        "graduated. Cy is the youngest. Who is the oldest?"
    )
    result = vfr.ask(text)
    assert (result.answer, result.trust, result.usage.model) == ("Bob", "conditional", "reader")
    assert 0 < result.usage.completion_tokens <= 25
    assert vfr.ask(text, reader="rules").status == "unread"


def test_the_grammar_holds_an_untrained_model_to_the_notation():
    assert not small_model().is_reader
    for sentence, first, _ in PHRASINGS[:3]:
        reading = translate("smollm2-135m", sentence, first).reading
        assert reading in ("none", "unclear") or meaning_of(reading, "sequence")
