import pytest

from vfr_fast.reading.english.sentences import split_sentences


def quoted(text):
    return [text[slice(*passage.span)] for passage in split_sentences(text)]


def test_sentences_end_at_stops_and_short_lines_but_not_titles():
    text = "Race day\r\n\r\nDr. Wu won. Who lost?"
    assert quoted(text) == ["Race day", "Dr. Wu won.", "Who lost?"]


def test_wrapped_prose_is_one_sentence():
    text = "The blue jay is somewhere to the left\nof the quail."
    assert quoted(text) == [text]


@pytest.mark.parametrize("bullet", ["-", "*", "•", "1.", "(2)", "Clue 3:"])
def test_a_bullet_is_no_word(bullet):
    (passage,) = split_sentences(f"{bullet} Ana won.")
    assert (passage.bullet, passage.tokens.words) == (bullet, ["ana", "won"])


@pytest.mark.parametrize(
    "options",
    [
        "\n(A) Ana\n(B) Bo",
        " (a) Ana (b) Bo",
        "\nA) Ana\nB) Bo",
        "\nA. Ana\nB. Bo",
        " [A] Ana [B] Bo",
    ],
)
def test_options(options):
    found = [(p.label, p.tokens.words) for p in split_sentences("Who won?" + options)]
    assert found == [("", ["who", "won"]), ("A", ["ana"]), ("B", ["bo"])]


def test_one_label_is_no_option():
    assert [passage.label for passage in split_sentences("Plan (A) won.")] == [""]
