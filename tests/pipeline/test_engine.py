import pytest

import vfr_fast as vfr
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

CLUES = "There are three runners: Ana, Bo, and Cy. Ana finished before Bo. Bo finished before Cy. "
QUESTION = "Who finished first?"


def test_a_problem_is_answered_with_its_reading():
    result = vfr.ask(CLUES + QUESTION)
    assert (result.answer, result.trust, result.category) == ("Ana", "certified", "ordering")
    assert [each["role"] for each in result.evidence["sentences"]] == [
        "entities", "clue", "clue", "question",
    ]  # fmt: skip
    assert result.evidence["assumptions"] == ["no other entities", "no ties"]
    assert (result.usage.model, result.usage.model_calls) == (None, 0)


def test_a_contradiction_quotes_its_sentences():
    result = vfr.ask(CLUES + "Cy finished before Bo. " + QUESTION)
    quotes = [item["text"] for item in result.evidence["conflict"]]
    assert (result.status, quotes) == (
        "unsat",
        ["Bo finished before Cy.", "Cy finished before Bo."],
    )


@pytest.mark.parametrize("text", [CLUES, CLUES + "Bo wibbled past Ana. " + QUESTION, "Hello."])
def test_what_is_not_wholly_read_has_no_answer(text):
    result = vfr.ask(text)
    assert (result.status, result.answer, result.trust) == ("unread", None, None)
    assert result.evidence["unread"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "invalid"),
        (" \n", "invalid"),
        (b"x", "invalid"),
        ("x" * (MAX_PROBLEM_CHARACTERS + 1), "limit"),
    ],
    ids=["empty", "blank", "bytes", "long"],
)
def test_bad_input_is_a_result(text, status):
    assert vfr.ask(text).status == status


@pytest.mark.parametrize("options", [{"reader": "best"}, {"min_trust": "high"}, {"timeout": 0}])
def test_bad_options_raise(options):
    with pytest.raises(vfr.InvalidError):
        vfr.Engine(**options)


def test_a_model_is_loaded_only_if_it_is_needed(tmp_path):
    missing = tmp_path / "missing.gguf"
    assert vfr.ask(CLUES + QUESTION, model=missing).answer == "Ana"
    unclear = CLUES + "Bo wibbled past Ana. " + QUESTION
    assert vfr.ask(unclear, model=missing, reader="rules").status == "unread"
    with pytest.raises(vfr.ModelError):
        vfr.ask(unclear, model=missing)
