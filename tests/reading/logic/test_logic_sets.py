"""The public sets in ../shared/data."""

import json

import pytest

import vfr_fast as vfr
from vfr_fast.reading.logic import read_logic

OTHER_KINDS = [
    "ar_lsat_dev", "bbh_logical_deduction", "bigbench_logic_grid", "deepmind_mathematics",
    "everyday_ordering", "gridpuzzle", "gsm8k_train",
]  # fmt: skip


def records(shared_data, name):
    lines = (shared_data / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def ask(record):
    return vfr.ask(record["text"], reader="rules", world=record["world"])


@pytest.mark.parametrize("name", ["ruletaker_cwa", "proofwriter_owa_dev", "prontoqa"])
def test_a_sample_is_right_and_certified(shared_data, name):
    for record in records(shared_data, name)[::6]:
        result = ask(record)
        assert (result.answer, result.trust) == (record["answer"], "certified"), record["id"]


def test_no_paraphrase_is_wrong_and_certified(shared_data):
    for record in records(shared_data, "ruletaker_pararules"):
        result = ask(record)
        assert result.trust != "certified" or result.answer == record["answer"], record["id"]


@pytest.mark.parametrize("name", OTHER_KINDS)
def test_no_other_kind_gets_a_complete_reading(shared_data, name):
    for record in records(shared_data, name)[::5]:
        reading = read_logic(record["text"])
        assert reading is None or "unread" in {it.role for it in reading.sentences}, record["id"]
