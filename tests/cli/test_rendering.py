"""What a person sees of a model's part in a result."""

from types import SimpleNamespace

from vfr_fast.certifying.result import Usage
from vfr_fast.cli.rendering import render


def shown(status, evidence, answer=None, trust=None):
    usage = Usage(
        seconds=2.0, model="tiny", model_calls=1, prompt_tokens=900, completion_tokens=200
    )
    fields = {"answer": answer, "claim": None, "program": None, "trust": trust, "usage": usage}
    return "\n".join(render(SimpleNamespace(status=status, evidence=evidence, **fields)))


def test_a_models_readings_repairs_and_cost_are_shown():
    sentence = {"text": "B trails A.", "role": "clue", "reading": ["before(A, B)"]}
    evidence = {
        "sentences": [{**sentence, "origin": "model"}],
        "repairs": [{"kind": "swap", "before": "before(B, A)", "after": "before(A, B)"}],
        "doubts": ["the model chose the direction"],
    }
    text = shown("answered", evidence, "A", "conditional")
    assert "B trails A. | before(A, B) [model]" in text
    assert "swap: before(B, A) -> before(A, B)" in text
    assert "the model chose the direction" in text
    assert "Model: tiny, 1 call, 1,100 tokens, 2.0 seconds" in text


def test_a_withheld_answer_is_not_shown():
    withheld = {"status": "answered", "answer": "Cleo", "trust": "conditional"}
    text = shown("unread", {"withheld": withheld})
    assert "conditional is below --min-trust" in text
    assert "Cleo" not in text
