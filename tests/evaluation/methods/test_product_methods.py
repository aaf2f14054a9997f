import pytest
from scripted_loop import ScriptedModel

from vfr_fast.evaluation.methods import METHODS
from vfr_fast.evaluation.records import Context, Question
from vfr_fast.models import Reply

CLUES = "Three runners raced: Ana, Ben and Cleo. Cleo finished before Ana. Ben finished last."
RACE = Question(f"{CLUES} What is the order, from first to last?", whole_order=True)
RIGHT, WRONG = "Cleo > Ana > Ben", "Ana > Cleo > Ben"


@pytest.mark.parametrize("name", ["rules", "auto"])
@pytest.mark.parametrize("model", [None, ScriptedModel()])
def test_what_the_rules_read_costs_no_call(name, model):
    found = METHODS[name](RACE, Context(model))
    assert (found.answer, found.trust) == (RIGHT, "certified")


def test_a_verdict_keeps_its_trust():
    found = METHODS["rules"](Question(f"{CLUES} Ben finished first. Who won?"), Context(None))
    assert (found.answer, found.trust) == ("unsat", "certified")


def test_only_auto_takes_a_word_problem_to_the_model():
    question = Question("Ana buys 3 bags of 4 pears and gives half away. How many does she keep?")
    model = ScriptedModel(*["It is 6."] * 9)
    assert METHODS["rules"](question, Context(model)).failure == "unsupported_rule"
    assert not model.requests
    METHODS["auto"](question, Context(model))
    assert model.requests


@pytest.mark.parametrize(
    ("replies", "accepted"),
    [([RIGHT], 1), ([WRONG, RIGHT], 2), ([Reply(RIGHT, 1, 1, True), RIGHT], 2), ([WRONG] * 2, 0)],
)
def test_pvs_is_right_whoever_answers(replies, accepted):
    model = ScriptedModel(*replies)
    found = METHODS["pvs"](RACE, Context(model, rounds=2))
    assert (found.answer, found.accepted_round) == (RIGHT, accepted)
    assert len(model.requests) == len(replies)
    if replies[0] == WRONG:
        assert "breaks: Cleo finished before Ana." in model.requests[1]


def test_pvs_does_not_swallow_what_the_model_raises():
    class Pause(BaseException):
        pass

    class Pausing:
        def complete(self, messages, **options):
            raise Pause

    with pytest.raises(Pause):
        METHODS["pvs"](RACE, Context(Pausing()))


def test_pvs_abstains_where_there_is_no_solution_to_propose():
    found = METHODS["pvs"](Question("What is 2 + 2?"), Context(ScriptedModel()))
    assert (found.answer, found.failure, found.accepted_round) == (None, "unsupported_rule", None)
