import json

import pytest
from real_model import small_model
from scripted_loop import ScriptedModel

from vfr_fast.errors import ModelError
from vfr_fast.evaluation.methods import METHODS, NEEDS_MODEL
from vfr_fast.evaluation.methods.answering import chance_of_leading
from vfr_fast.evaluation.methods.forms import form_of
from vfr_fast.evaluation.records import Caps, Context, Question
from vfr_fast.models import Reply

RACE = Question(
    "Three runners raced: Ana, Ben and Cleo. Cleo finished before Ana. Ben finished last. "
    "What is the order, from first to last?",
    whole_order=True,
)
CUT = Reply('{"final_answer": "A", "reasoning": "as', 9, 9, truncated=True)


def run(name, *answers, **context):
    replies = (a if isinstance(a, Reply) else json.dumps({"final_answer": a}) for a in answers)
    model = ScriptedModel(*replies)
    return METHODS[name](RACE, Context(model, **context)), model


def calls(model):
    options = ({**each, "deadline": None} for each in model.options)
    return list(zip(model.requests, options, strict=True))


@pytest.mark.parametrize(("name", "first"), [("direct", "final_answer"), ("cot", "reasoning")])
def test_one_greedy_call_with_the_fields_in_the_method_s_order(name, first):
    prediction, model = run(name, "A", caps=Caps(answer=77))
    assert (prediction.answer, prediction.trust) == ("A", "unverified")
    (options,) = model.options
    assert (options["temperature"], options["max_tokens"]) == (0, 77)
    assert min(["final_answer", "reasoning"], key=options["grammar"].index) == first
    assert model.requests[0].startswith(RACE.text)


@pytest.mark.parametrize(
    ("text", "answer", "failure"),
    [
        ('```json\n{"reasoning": "a\nb", "final_answer": 1.50}\n```', "1.50", None),
        ('{"final_answer": " "}', None, "missing_answer"),
        ('{"final_answer": {"a": 1}}', None, "syntax"),
        ("Ana, I think", None, "syntax"),
    ],
)
def test_a_reply_that_no_grammar_held(text, answer, failure):
    prediction, _ = run("cot", Reply(text, 1, 1))
    assert (prediction.answer, prediction.failure) == (answer, failure)


@pytest.mark.parametrize("name", ["direct", "cot", "self-consistency", "adaptive"])
def test_a_truncated_reply_is_a_failure_even_with_an_answer_in_it(name):
    prediction, _ = run(name, *[CUT] * 5)
    assert (prediction.answer, prediction.failure) == (None, "truncated")


@pytest.mark.parametrize(
    ("answers", "winner"),
    [
        (["b > a", "b > a", "a > b", "The A>the B", "A > B."], "a > b"),
        (["3", "3", "0.5", "1/2", "2/4"], "0.5"),
        (["no", "no", "Yes", "true", "yes."], "Yes"),
        (["B", "A", "A", "B", "C"], "B"),
        ([CUT, CUT, CUT, CUT, "C"], "C"),
    ],
)
def test_the_majority_of_normalised_answers_wins(answers, winner):
    assert run("self-consistency", *answers)[0].answer == winner


def test_samples_are_seeded_and_adaptive_draws_the_same_ones():
    full = calls(run("self-consistency", *"AAAAA")[1])
    assert {options["temperature"] for _, options in full} == {0.7}
    seeds = {options["seed"] for _, options in full}
    assert len(seeds) == 5
    assert calls(run("adaptive", *"AAAAA")[1]) == full[:4]
    other = run("self-consistency", *"AAAAA", seed=1)[1]
    assert seeds.isdisjoint(options["seed"] for options in other.options)


@pytest.mark.parametrize("answers", ["AAABA", "BAAAA", [CUT, *"AAAA"]])
def test_adaptive_goes_on_after_a_dissent_or_a_failure(answers):
    prediction, model = run("adaptive", *answers)
    assert (prediction.answer, len(model.requests)) == ("A", 5)


def test_the_stopping_rule_is_the_beta_distribution_s():
    beta = pytest.importorskip("scipy.stats").beta
    for leader in range(12):
        for other in range(leader + 1):
            expected = beta.sf(0.5, leader + 1, other + 1)
            assert chance_of_leading(leader, other) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["direct", "vfr", "pvs"])
def test_a_missing_model_is_named(name):
    assert name in NEEDS_MODEL
    with pytest.raises(ModelError, match="--model"):
        METHODS[name](RACE, Context(None))


def test_forms():
    assert form_of(Question("Who?\n(A) Ana\n(B) Ben")).rule == '"A" | "B"'
    assert form_of(Question("Is it red?", "closed")).rule == '"yes" | "no"'
    assert '"unknown"' in form_of(Question("Is it red?", "open")).rule
    assert '"Ana" | "Ben" | "Cleo"' in form_of(RACE).rule


@pytest.mark.model
def test_a_real_model_is_held_to_each_form():
    context = Context(small_model(), timeout=600)
    order = METHODS["direct"](RACE, context).answer.split(" > ")
    assert len(order) == 3 and set(order) <= {"Ana", "Ben", "Cleo"}
    assert METHODS["direct"](Question("2 + 2?\n(A) 4\n(B) 5"), context).answer in ("A", "B")
    cut = METHODS["cot"](Question("What is 2 + 2?"), context._replace(caps=Caps(answer=6)))
    assert (cut.answer, cut.failure) == (None, "truncated")
