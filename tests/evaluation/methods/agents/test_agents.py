"""The agents' control flow, with a scripted model and the real solvers."""

import pytest
from real_model import small_model
from scripted_loop import ScriptedModel

from vfr_fast.evaluation.methods.agents import AGENTS
from vfr_fast.evaluation.methods.agents.calls import MOST_STEPS
from vfr_fast.evaluation.records import Caps, Context, Prediction, Question
from vfr_fast.limits import Deadline
from vfr_fast.models import Reply

EQUATION = Question("Solve 3*x + 2 = 17 for x.")
STORY = Question("Ana has 3 bags of 4 pears, and eats 2. How many are left?")
RULES = "Bo is red. Red things are big. Is Bo cold?"
RACE = "Ana, Bo and Cy ran a race. Ana finished before Bo. Bo finished before Cy. Who won?"


def outcome(agent, question, *replies):
    """The answer or else the failure, and what the model was told after the problem."""
    model = ScriptedModel(*replies)
    prediction = AGENTS[agent](question, Context(model))
    assert len(model.requests) == len(replies)
    assert prediction.trust == ("unverified" if prediction.answer else None)
    return prediction.answer or prediction.failure, model.requests[1:]


def act(call):
    return f"Thought: I might try answer(0).\nAction: {call}"


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (EQUATION, "algebra(problem)", "5"),
        (EQUATION, 'algebra("3*x = 18")', "6"),
        (Question("What is 1/2 + 1/3?"), "arithmetic(problem)", "5/6"),
        (STORY, 'arithmetic("(3 * 4) - 2")', "10"),
        (STORY, 'arithmetic("10")', "10"),
        (STORY, 'answer("11")', "11"),
        (STORY, 'answer("1 | Ana\\n2 | Bo")', "1 | Ana\n2 | Bo"),
        (STORY, "Let me see.\n`arithmetic('3 * 4')`", "12"),
        (Question(RULES, "closed"), "logic(problem)", "no"),
        (Question(RULES, "open"), "logic(problem)", "unknown"),
        (Question(RACE), "logic(problem)", "Ana"),
        (EQUATION, "logic(problem)", "unsupported_rule"),
        (STORY, "arithmetic(problem)", "unsupported_rule"),
        (STORY, 'arithmetic("1 / 0")', "syntax"),
        (STORY, 'arithmetic("9^9^9")', "limit"),
        (STORY, 'algebra("x = x + 1")', "unsatisfiable"),
        (STORY, 'logic(" ")', "syntax"),
        (STORY, 'answer(" ")', "missing_answer"),
        (STORY, "answer(problem)", "missing_answer"),
    ],
)
def test_one_call_settles_tool_calling(question, reply, expected):
    assert outcome("tool-calling", question, reply)[0] == expected


def test_react_sees_results_and_errors():
    calls = "arithmetic(problem)", 'arithmetic("3 * 4 - 2")', 'answer("10")'
    seen = ["Observation: error: arithmetic cannot read that", "Observation: 10"]
    assert outcome("react", STORY, *map(act, calls)) == ("10", seen)


def test_react_must_answer_after_repeating_itself():
    again = act("algebra(problem)")
    answer, seen = outcome("react", EQUATION, again, again, act('answer("5")'))
    assert (answer, seen) == ("5", ["Observation: 5", "Observation: 5\nNow answer."])


def test_react_runs_out_of_steps():
    replies = [act(f'arithmetic("{n} + 1")') for n in range(MOST_STEPS + 1)]
    assert outcome("react", STORY, *replies)[0] == "missing_answer"


def test_a_plan_is_followed_past_a_failed_step():
    replies = "1. Read it.\n2. Subtract.", "logic(problem)", 'arithmetic("12 - 2")', 'answer("10")'
    assert outcome("plan-and-solve", STORY, *replies) == (
        "10",
        [
            "Step 1: Read it.",
            "Result: error: logic cannot read that\nStep 2: Subtract.",
            "Result: 10\nNow answer.",
        ],
    )


def test_an_answer_ends_a_plan_early():
    assert outcome("plan-and-solve", STORY, "1. Think.\n2. Rest.", 'answer("10")')[0] == "10"


@pytest.mark.parametrize(
    ("question", "program", "expected"),
    [
        (STORY, "pears = 3 * 4\nanswer = pears - 2", "10"),
        (STORY, "Here:\n```python\nprint('Left:', 3 * 4 - 2)\n```\nDone.", "10"),
        (EQUATION, "answer = algebra(problem) / 2", "2.5"),
        (STORY, "n = 12\nanswer = algebra(f'x + 2 = {n}')", "10"),
        (Question(RULES, "closed"), "answer = not logic(problem)", "yes"),
        (Question(RULES, "open"), "answer = logic(problem)", "unknown"),
        (Question(RACE, whole_order=True), "answer = ['Ana', 'Bo', 'Cy']", "Ana > Bo > Cy"),
        (STORY, "answer = logic(problem)", "unsupported_rule"),
        (STORY, "while True:\n    arithmetic('1 + 1')", "limit"),
        (STORY, "pears = 12", "missing_answer"),
    ],
)
def test_a_program_may_call_the_solvers(question, program, expected):
    assert outcome("program-of-thought", question, program)[0] == expected


@pytest.mark.parametrize("agent", AGENTS)
class TestEveryAgent:
    def test_a_truncated_reply_is_a_failure(self, agent):
        model = ScriptedModel(Reply('1. x\nanswer("5")', 0, 7, truncated=True))
        prediction = AGENTS[agent](EQUATION, Context(model, Caps(reasoning=7)))
        assert prediction == Prediction(None, failure="truncated")
        assert model.options[0]["max_tokens"] == 7

    def test_a_reply_out_of_form_is_a_failure(self, agent):
        assert outcome(agent, EQUATION, "I would rather not.")[0] == "syntax"

    def test_a_limit_of_the_model_is_a_failure(self, agent):
        class Slow:
            def complete(self, messages, **options):
                raise Deadline(1).error()

        assert AGENTS[agent](EQUATION, Context(Slow())) == Prediction(None, failure="limit")


@pytest.mark.model
@pytest.mark.parametrize("agent", AGENTS)
def test_a_real_model_answers_within_the_grammars(agent):
    question = Question("Bo is red. Red things are big. Is Bo big?", "closed")
    prediction = AGENTS[agent](question, Context(small_model(), Caps(reasoning=48)))
    assert prediction == Prediction("yes", "unverified")
