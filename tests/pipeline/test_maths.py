import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import vfr_fast as vfr

DATA = Path(__file__).parents[3] / "shared" / "data" / "deepmind_mathematics.jsonl"


@pytest.mark.parametrize(
    ("text", "status", "answer", "claim"),
    [
        ("2^64 + 1", "answered", "18446744073709551617", "derived"),
        ("Solve x + y = 3, x - y = 1 for y.", "answered", "1", "entailed"),
        ("Solve x^2 = 2 for x.", "answered", "-sqrt(2), sqrt(2)", "derived"),
        ("Solve x + y = 3 for x.", "ambiguous", None, None),
        ("Solve x^2 = 4, x = 3 for x.", "unsat", None, None),
    ],
)
def test_verdicts_are_certified_and_can_be_stored(text, status, answer, claim):
    result = pickle.loads(pickle.dumps(vfr.ask(text, reader="rules")))
    stored = json.loads(result.to_json())
    found = [stored[key] for key in ("status", "answer", "claim", "trust")]
    assert found == [status, answer, claim, "certified"]
    if result.category == "algebra":
        assert any("real" in each for each in result.evidence["assumptions"])


@pytest.mark.parametrize(("text", "status"), [("7^7^7^7", "limit"), ("What is 1/0?", "invalid")])
def test_refusals(text, status):
    assert vfr.ask(text, reader="rules").status == status


@pytest.mark.skipif(not DATA.exists(), reason="needs the benchmark data")
def test_deepmind_mathematics():
    def numbers(answer):
        return answer and [Fraction(part) for part in answer.split(", ")]

    engine, wrong = vfr.Engine(reader="rules"), []
    for record in map(json.loads, DATA.read_text(encoding="utf-8").splitlines()):
        result = engine.ask(record["text"])
        if (numbers(result.answer), result.trust) != (numbers(record["answer"]), "certified"):
            wrong.append((record["text"], result.status, result.answer))
    assert not wrong
