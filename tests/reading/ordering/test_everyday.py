"""The project's own problems. Only the verdicts on the set-aside ones may be looked at."""

import json
from collections import Counter
from pathlib import Path

import pytest

import vfr_fast as vfr

FOLDER = Path(__file__).parents[3] / "training" / "problems"


@pytest.mark.parametrize("name", ["tuning", "more_tuning", "set_aside"])
def test_most_are_right_few_are_wrong_and_none_of_those_is_certified(name):
    engine, tally = vfr.Engine(reader="rules"), Counter()
    for problem in map(json.loads, (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()):
        result = engine.ask(problem["text"])
        right = (result.answer or result.status).casefold() == problem["answer"].casefold()
        assert right or result.trust != "certified", problem["id"]
        tally["right" if right else "wrong" if result.trust else "unread"] += 1
    assert tally["right"] > 0.7 * tally.total()
    assert tally["wrong"] < 0.025 * tally.total()


def test_a_no_break_space_is_a_space():
    text = "Kim beat Lee. Lee beat Max. Who won?\nA. Lee\nB. Kim"
    assert vfr.ask(text.replace(" ", "\u00a0")).answer == "B"
