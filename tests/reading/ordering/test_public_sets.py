"""The public sets in ../shared/data, as they are and rewritten."""

import json
import random
import re

import pytest

import vfr_fast as vfr
from vfr_fast.reading.ordering import read_ordering

NAMES = {
    "people": "Asha, Bruno, Will, May, Zoë, O'Neill, Jean-Luc",
    "multiword": "Mary Ann, Mary, Dr. Wu, Ann Lee, Blue Team, Route 88, Agent X",
    "lower case": "zorb, big quib, flane, old drell, mip, tarn owl, wug",
}
OPENINGS = [
    "Here is a small logic puzzle. All of its statements are true.",
    "The passage below concerns some things in a strict order, and its clues do not conflict.",
    "Hello! Please help me with this.",
    "",
]


def records(shared_data, name):
    lines = (shared_data / f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def rewritten(text, how, rng):
    prose, options = text.split("\n", 1)
    first, second, listing, *clues = re.split(r"(?<=\.) ", prose)
    if how in NAMES:
        entities = read_ordering(text).program.entities
        names = dict(zip(entities, rng.sample(NAMES[how].split(", "), 7), strict=False))
        old = "|".join(sorted(entities, key=len, reverse=True))
        article = "" if how == "lower case" else "(?:[Tt]he |an? )?"
        cut = text.index(":")
        return text[:cut] + re.sub(rf"\b{article}({old})\b", lambda m: names[m[1]], text[cut:])
    rng.shuffle(clues)
    opening = {
        "shuffled": [first, second, listing],
        "reworded": [rng.choice(OPENINGS), listing],
        "no opening": [],
    }[how]
    return " ".join([*opening, *clues]) + "\n" + options


@pytest.mark.parametrize("how", ["as it is", "upper", *NAMES, "shuffled", "reworded", "no opening"])
def test_logical_deduction(shared_data, how):
    rng = random.Random(3)
    for record in records(shared_data, "bbh_logical_deduction"):
        text = record["text"].upper() if how == "upper" else record["text"]
        if how not in ("as it is", "upper"):
            text = rewritten(text, how, rng)
        result = vfr.ask(text)
        assert (result.answer, result.trust) == (record["answer"], "certified"), text


@pytest.mark.parametrize("name", ["everyday_ordering", "ar_lsat_dev", "pitfalls"])
def test_whatever_is_read_is_right(shared_data, name):
    for record in records(shared_data, name):
        result = vfr.ask(record["text"])
        if result.status != "unread" and (name != "pitfalls" or record["category"] == "ordering"):
            assert (result.answer or result.status).lower() == record["answer"].lower(), record
