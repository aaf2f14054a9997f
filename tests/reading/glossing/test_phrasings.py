"""The training phrasings are written in the notation that the product reads."""

from pathlib import Path

from vfr_fast.reading.glossing import notation, speech

FOLDER = Path(__file__).parents[3] / "training" / "phrasings"


def test_every_label_has_a_meaning_and_names_only_its_sentence():
    lines = [line for path in FOLDER.iterdir() for line in path.read_text("utf-8").splitlines()]
    labelled = [line.rsplit(" | ", 1) for line in lines if " | " in line]
    assert len(labelled) > 5000
    for sentence, reading in labelled:
        assert {*notation.letters_in(reading)} <= {*notation.letters_in(sentence)}, sentence
        assert reading in ("none", "unclear") or notation.meaning_of(reading, "sequence"), sentence
        said = speech.spoken(reading, notation.letters_in(sentence), "tallest")
        assert notation.canonical(speech.heard(said, "tallest")) == notation.canonical(reading)
