"""Inputs that once raised an exception or never finished."""

import pytest

import vfr_fast as vfr
from vfr_fast.cli.rendering import render
from vfr_fast.evaluation.report.power_log import read_power_log
from vfr_fast.reading.replies.answers import numbers

HOUSES = "There are 3 houses in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, fish\n"


def ask(text):
    return vfr.ask(text, reader="rules")


def unread(result):
    assert result.status == "unread"
    return [(gap["text"], gap["note"]) for gap in result.evidence["unread"]]


def test_an_order_of_indices_is_shown():
    stored = (
        '{"arrays": {"size": 2, "before": [[1, 0]]}, "question": {"kind": "at", "position": 1}}'
    )
    lines = list(render(vfr.solve(stored)))
    assert (lines[0], lines[-1]) == ("Answer: 1", "  1 > 0")


@pytest.mark.parametrize("end", ["first", "last"])
def test_a_huge_count_of_places_is_not_listed(end):
    clue = f"Ann lives in one of the {end} 999999999999 houses."
    assert unread(ask(HOUSES + clue)) == [(clue, "the positions run from 1 to 3")]


def test_a_number_in_words_stops_growing():
    clue = f"Ann has 1{' billion' * 500} cats."
    assert unread(ask(HOUSES + clue)) == [(clue, "it is longer than 150 words")]


@pytest.mark.parametrize(
    ("row", "message"),
    [(f"1,{'9' * 400}", "is not a number of watts"), (f"{'9' * 400},1", "is not a date and time")],
    ids=["watts", "time"],
)
def test_a_power_log_has_no_infinite_number(tmp_path, row, message):
    (tmp_path / "power.csv").write_text(f"{row}\n2,3\n")
    with pytest.raises(vfr.InvalidError, match=f"line 1: '9+' {message}"):
        read_power_log(tmp_path / "power.csv")


def test_a_denominator_has_few_leading_zeros():
    assert numbers("9/004") == "9/4"
    assert numbers(f"9/{'0' * 4400}4") is None


def test_an_unknown_field_may_have_the_name_of_a_type():
    error = vfr.solve('{"entities": ["a"], "Question": {}}').evidence["error"]
    assert error["message"] == "Question: unknown field"
    assert error["suggestion"] == "did you mean 'question'?"
