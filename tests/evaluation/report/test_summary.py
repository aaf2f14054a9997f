import json
import random
from math import comb

import pytest
from report_records import problems, record, records

from vfr_fast.evaluation.records import Grade, Trace
from vfr_fast.evaluation.report.run import Run
from vfr_fast.evaluation.report.statistics import estimate, mcnemar, wilson
from vfr_fast.evaluation.report.summary import summarize
from vfr_fast.evaluation.report.terminal import terminal_lines


def summary_of(count, done, **config):
    return summarize(Run.of(problems(count), done), config)


def test_the_papers_mcnemar_case():
    summary = summary_of(
        120, records("self-consistency", range(80, 114), 120) + records("vfr", range(112), 120)
    )
    (pair,) = summary["run"]["comparisons"]
    assert (pair["first"], pair["only_first"], pair["only_second"]) == ("vfr", 80, 2)
    assert f"{pair['mcnemar']:.2e}" == "1.41e-21"
    assert terminal_lines(summary)[1].split()[:3] == ["self-consistency", "34/120", "0.283"]
    assert terminal_lines(summary)[1].endswith(" 1.41e-21")


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 1), (3, 3), (1, 9), (46, 8), (0, 6)])
def test_mcnemar_is_twice_the_binomial_tail(a, b):
    tail = sum(comb(a + b, k) for k in range(min(a, b) + 1)) / 2 ** (a + b)
    assert mcnemar(a, b) == pytest.approx(min(1, 2 * tail), rel=1e-9)


@pytest.mark.parametrize(
    ("right", "count", "interval"),
    [(5, 10, [0.2366, 0.7634]), (0, 10, [0, 0.2775]), (1, 1, [0.2065, 1])],
)
def test_wilson(right, count, interval):
    assert wilson(right, count) == pytest.approx(interval, abs=1e-4)


def test_bootstrap_is_near_the_normal_interval():
    # The deviation is 1, so the mean of 400 has 0.05.
    result = estimate([0, 2] * 200)
    assert result["mean"] == 1
    assert result["interval"] == pytest.approx([0.902, 1.098], abs=0.01)


def test_bootstrap_of_values_that_do_not_vary():
    assert estimate([5, 5, 5]) == {"mean": 5, "interval": [5, 5]}
    assert estimate([5]) == {"mean": 5, "interval": None}


def test_the_order_of_records_changes_nothing():
    rng = random.Random(0)
    done = [record(at, "cot", at % 2 == 0, seconds=rng.random()) for at in range(30)]
    assert summary_of(30, done) == summary_of(30, rng.sample(done, 30))


def test_counts_of_one_method():
    done = [
        record(0, "vfr", True, calls=1, prompt_tokens=10, completion_tokens=2)._replace(
            trust="certified", grade=Grade(True, None, Trace(1, 1, 1, 1, 1, 1))
        ),
        record(1, "vfr", False, calls=1, prompt_tokens=20, completion_tokens=4)._replace(
            trust="certified",
            grade=Grade(False, "semantic_mismatch", Trace(1, 1, 0.5, 0.25, 1, 0.5)),
        ),
        record(2, "vfr", False, calls=1, truncated=1)._replace(
            answer=None, grade=Grade(False, "truncated")
        ),
        record(3, "vfr", False, calls=1)._replace(trust="conditional"),
    ]
    summary = summary_of(4, done)
    own = summary["vfr"]
    assert list(summary) == ["version", "vfr", "run"]
    assert (own["accuracy"], own["abstentions"], own["wrong_certified"]) == (0.25, 1, 1)
    assert (own["truncated_replies"], own["replies"]) == (1, 4)
    assert own["cost"]["tokens"]["mean"] == 9
    assert own["failures"] == {"semantic_mismatch": 1, "truncated": 1, "unclassified": 1}
    assert own["traceability"] == {
        "readings": 2,
        "entity_precision": 1,
        "entity_recall": 1,
        "constraint_precision": 0.75,
        "constraint_recall": 0.625,
        "span_coverage": 1,
        "rule_support": 0.75,
        "fully_traceable": 0.5,
    }
    assert own["joules"] is None
    assert summary["run"]["warnings"][0] == "vfr certified 1 answer graded as wrong."


def test_splits_by_size_and_category():
    sizes = [10, 3, 3, None]
    sized = [
        problem._replace(entities=size, category=size and "ordering")
        for problem, size in zip(problems(4), sizes, strict=True)
    ]
    own = summarize(Run.of(sized, records("cot", {0, 1}, 4)), {})["cot"]
    accuracies = [(size, score["accuracy"]) for size, score in own["by_entities"].items()]
    assert accuracies == [("3", 0.5), ("10", 1)]
    assert own["by_category"]["ordering"]["accuracy"] == 2 / 3


def test_fallback_rate_by_round():
    done = [
        record(at, "pvs", True)._replace(accepted_round=accepted)
        for at, accepted in enumerate([1, 2, 0, 1, None])
    ]
    assert summary_of(5, done, rounds=3)["pvs"]["fallback_by_round"] == [0.5, 0.25, 0.25]


def test_an_unfinished_method_is_paired_on_what_it_did():
    done = records("vfr", range(4), 4, calls=1) + records("cot", {0}, 2, calls=3)
    run = summary_of(4, done)["run"]
    (pair,) = run["comparisons"]
    assert (pair["problems"], pair["only_first"], pair["only_second"]) == (2, 1, 0)
    assert pair["cost_difference"]["calls"]["mean"] == -2
    assert run["warnings"] == ["cot has done only 2 of 4 problems."]


@pytest.mark.parametrize(("right", "warns"), [(range(38), True), (range(39), False)])
def test_a_cap_that_may_cost_five_points_is_warned_of(right, warns):
    lines = terminal_lines(summary_of(40, records("cot", right, 40, calls=1, truncated=1)))
    assert any(line.startswith("Warning: cot is held back") for line in lines) == warns


def test_gold_that_the_rule_reader_made_is_owned_up_to():
    derived = [problem._replace(derived=True) for problem in problems(2)]
    done = records("rules", {0, 1}, 2) + records("cot", {0}, 2)
    (warning,) = summarize(Run.of(derived, done), {})["run"]["warnings"]
    assert warning.startswith("For 2 problems")
    assert "(rules) agree with them by construction" in warning


def test_any_configuration_is_strict_json(tmp_path):
    summary = summary_of(1, records("cot", {0}, 1), timeout=float("inf"), source=tmp_path)
    json.dumps(summary, allow_nan=False)
    assert summary["run"]["config"] == {"timeout": "Infinity", "source": str(tmp_path)}


def test_the_table_fits_100_columns():
    cost = {"calls": 12, "truncated": 11, "prompt_tokens": 123_456, "seconds": 0.000_123}
    done = records("vfr", range(1200), 1200, **cost)
    done += records("program-of-thought", (), 1200, **cost)
    lines = terminal_lines(summary_of(1200, done))
    assert max(map(len, lines)) <= 100
    assert lines[2].endswith("<1e-300")


def verdict_on(vfr, sampled, direct, count=120, sampled_calls=5, direct_seconds=3.6):
    done = records("vfr", range(vfr), count, calls=1, completion_tokens=300, seconds=11)
    done += records(
        "self-consistency", range(sampled), count, calls=sampled_calls, completion_tokens=250
    )
    done += records(
        "direct", range(direct), count, calls=1, completion_tokens=200, seconds=direct_seconds
    )
    return summary_of(count, done)["run"]["verdict"]


@pytest.mark.parametrize(
    ("direct", "sampled", "vfr", "decision"),
    [
        (0.675, 0.700, 0.983, "supported"),
        (0.850, 0.833, 0.817, "blocked"),
        (0.850, 0.867, 0.967, "supported"),
        (0.317, 0.283, 0.933, "supported"),
        (0.183, 0.133, 0.042, "negative"),
        (0.375, 0.367, 0.683, "supported"),
        (0.408, 0.433, 0.608, "supported"),
        (0.350, 0.350, 0.375, "marginal"),
    ],
)
def test_the_accuracies_of_the_papers_table_5(direct, sampled, vfr, decision):
    counts = (round(120 * accuracy) for accuracy in (vfr, sampled, direct))
    assert verdict_on(*counts)["decision"] == decision


def test_the_edges_of_the_rule():
    assert verdict_on(7, 8, 6, count=20)["decision"] == "supported"
    assert verdict_on(45, 42, 42, direct_seconds=10)["decision"] == "supported"
    assert verdict_on(100, 30, 30, sampled_calls=1)["decision"] == "negative"
    assert verdict_on(0, 0, 0)["decision"] == "negative"


def test_a_verdict_on_few_problems_carries_a_caution():
    assert "not differ significantly" in verdict_on(2, 0, 0, count=2)["reasons"][-1]
    assert "Caution" not in " ".join(verdict_on(112, 34, 38)["reasons"])


def test_a_verdict_names_the_methods_that_it_lacks():
    verdict = summary_of(1, records("vfr", {0}, 1))["run"]["verdict"]
    assert verdict["decision"] == "undecided"
    assert verdict["reasons"][0].endswith("lacks: self-consistency, direct.")
