import pytest
from real_model import small_model
from scripted_loop import ScriptedModel

from vfr_fast.evaluation.methods import METHODS
from vfr_fast.evaluation.problems.generators import generate
from vfr_fast.evaluation.records import Caps, Context, Question
from vfr_fast.models import Reply

NAMES = ("basic-solver", "trace-filter", "vfr")
RACE = (
    "Three runners raced: Ana, Ben and Cleo.",
    "Cleo finished before Ana.",
    "Ben finished last.",
)
ASK = "What is the order, from first to last?"
TYPED = (
    "3 tasks run one at a time: scan, audit and upload.",
    "Upload is a network task.",
    "Scan and audit are security tasks.",
    "Every network task runs before every security task.",
    "Scan runs after audit.",
)


def written(sentences, *readings):
    return "\n".join(map(" => ".join, zip(sentences[1:], readings, strict=True)))


def predictions(sentences, reply):
    """Each method's, after making sure that all three made the same one call."""
    found, calls = [], []
    for name in NAMES:
        model = ScriptedModel(reply)
        context = Context(model, Caps(formalization=333))
        found.append(METHODS[name](Question(" ".join([*sentences, ASK])), context))
        (options,) = model.options
        calls.append((model.requests, {**options, "deadline": None}))
    assert calls[0] == calls[1] == calls[2]
    assert (options["max_tokens"], options["temperature"]) == (333, 0)
    return found


def test_a_right_reading_is_certified_and_has_spans():
    for found in predictions(RACE, written(RACE, "Cleo > Ana", "Ben: #1 from last")):
        assert (found.answer, found.trust) == ("Cleo > Ana > Ben", "certified")
        assert [found.reading.quote(c.span) for c in found.reading.constraints] == list(RACE[1:])


def test_an_inverted_clue_is_solved_or_refused_or_repaired():
    reply = written(RACE, "Ana, Cleo: nearer first", "Ben: #1 from last")
    basic, filtered, repaired = predictions(RACE, reply)
    assert (basic.answer, basic.trust) == ("Ana > Cleo > Ben", "conditional")
    assert (filtered.answer, filtered.failure) == (None, "semantic_mismatch")
    assert filtered.reading == basic.reading
    assert (repaired.answer, repaired.repairs) == ("Cleo > Ana > Ben", 1)


@pytest.mark.parametrize("reading", ["none", "unclear", "gibberish", "Cleo, Ben: nearer first"])
def test_the_rules_never_fill_in_for_the_model(reading):
    for found in predictions(RACE, written(RACE, reading, "Ben: #1 from last")):
        assert found.answer is None and found.failure
        assert ("Cleo", "Ana") not in [c.args for c in found.reading.constraints]


def test_a_clue_inside_the_question_is_the_model_s_too():
    text = f"{RACE[0]} {RACE[1]} If Ben finished last, who finished first?"
    model = ScriptedModel(f"{RACE[1]} => Cleo, Ana: nearer first")
    found = METHODS["vfr"](Question(text), Context(model))
    assert found.answer is None and len(found.reading.constraints) == 1
    assert "If Ben finished last" in model.requests[0]


def test_a_truncated_formalization_is_a_failure():
    reply = Reply(written(RACE, "Cleo > Ana", "Ben: #1 from last"), 1, 1, truncated=True)
    assert {(p.answer, p.failure) for p in predictions(RACE, reply)} == {(None, "truncated")}


def test_a_problem_with_no_order_costs_no_call():
    found = METHODS["vfr"](Question("What is 2 + 2?"), Context(ScriptedModel()))
    assert (found.answer, found.failure) == (None, "unsupported_rule")


def typed(first="upload: type network", rule="all security, all network: nearer last"):
    reply = written(TYPED, first, "scan, audit: type security", rule, "scan, audit: nearer last")
    return predictions(TYPED, reply)


def test_types_are_ordered_by_the_model_s_members():
    assert {(p.answer, p.trust) for p in typed()} == {("upload > audit > scan", "conditional")}


def test_a_wrong_type_is_not_traceable():
    basic, filtered, _ = typed(first="upload: type security")
    assert (basic.answer, basic.failure, basic.unparsed) == (None, "syntax", 1)
    assert (filtered.answer, filtered.failure) == (None, "syntax")
    assert typed(first="upload, scan: type network")[1].failure == "unknown_entity"


class Faithful:
    """Writes the right reading of a generated problem's sentences."""

    name = "faithful"

    def complete(self, messages, **options):
        lines = messages[-1].content.splitlines()[3:]
        return Reply("\n".join(f"{line} => {self._read(line)}" for line in lines), 0, 0)

    def _read(self, sentence):
        words = sentence.lower().replace(",", "").rstrip(".").split()
        if words[0] == "every":
            return f"all {words[1]}, all {words[-2]}: nearer first"
        if "runs" in words:
            return f"{words[0]}, {words[-1]}: nearer {'first' if 'before' in words else 'last'}"
        names = [word for word in words[:-2] if word not in ("and", "is", "a", "are")]
        return f"{', '.join(names)}: type {words[-2]}"


@pytest.mark.parametrize("name", NAMES)
def test_the_notation_can_state_every_typed_problem(name):
    for problem in generate("typed:n=4-9,count=12", 0):
        assert METHODS[name](problem.question, Context(Faithful())).answer == problem.answer


@pytest.mark.model
def test_a_real_model_writes_the_typed_notation():
    question = Question(" ".join([*TYPED, ASK]))
    found = METHODS["vfr"](question, Context(small_model(), timeout=600))
    assert found.reading.entities == ("scan", "audit", "upload") and found.trust != "certified"
