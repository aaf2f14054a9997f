"""The ablations, and the paper's figures for them."""

from collections import Counter

import pytest

import vfr_fast as vfr
from vfr_fast.evaluation.methods.ablations import precedence_only, text_order
from vfr_fast.evaluation.problems import load
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.evaluation.scoring import grade

BBH = "bbh_logical_deduction.jsonl"
RACE = "Three runners raced: Ann, Bo and Cy. Cy finished before Bo. Ann finished last. "
CONTEXT = Context(None)


def solved(method, problems):
    return sum(grade(p, method(p.question, CONTEXT)).correct for p in problems)


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("List them from first to last.", "Ann > Bo > Cy"),
        ("List them from last to first.", "Ann > Bo > Cy"),
        ("Who finished second?", "Bo"),
    ],
)
def test_text_order_ignores_the_clues(asked, answer):
    assert text_order(Question(RACE + asked), CONTEXT) == Prediction(answer)


def test_precedence_alone_does_not_guess():
    found = precedence_only(Question(RACE + "List them from first to last."), CONTEXT)
    assert found[:3] == (None, None, "unsupported_rule")


@pytest.mark.parametrize("method", [text_order, precedence_only])
def test_another_kind_of_problem_is_an_abstention(method):
    assert method(Question("What is 2 + 2?"), CONTEXT).failure == "unsupported_rule"


def test_precedence_alone_has_no_types():
    assert solved(precedence_only, load("precedence:count=10")) == 10
    assert solved(precedence_only, load("typed:n=3-7,count=20")) == 0


def test_precedence_alone_settles_159_of_the_750_orders(shared_data):
    problems = load(shared_data / BBH, "order")
    assert len(problems) == 750
    assert all(vfr.count(problem.reading) == 1 for problem in problems)
    assert solved(precedence_only, problems) == 159


def test_a_sample_has_each_size_and_no_passage_twice(shared_data):
    problems = load(shared_data / BBH, "order", limit=60)
    assert Counter(problem.entities for problem in problems) == {3: 20, 5: 20, 7: 20}
    assert len({problem.question.text for problem in problems}) == 60


def test_stated_readings_give_the_stated_answers(shared_data):
    for problem in load(shared_data / "everyday_ordering.jsonl"):
        result = vfr.solve(problem.reading)
        assert grade(problem, Prediction(result.answer or result.status)).correct, problem.id
