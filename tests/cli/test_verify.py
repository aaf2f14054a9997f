import json
from pathlib import Path

import pytest

import vfr_fast as vfr

VALID = "Valid: the order meets every constraint."


@pytest.mark.parametrize(
    "candidate",
    [
        "ingest > clean > train > load test",
        "ingest,clean,train,load test",
        "ingest; clean; train; load test",
        "ingest\tclean\ttrain\tload test",
        "ingest -> clean -> train -> load test",
        "Ingest, CLEAN, train, “load  test”",
        "ingest, clean, train, load test.",
        "ingest\r\n\r\nclean\r\ntrain\r\nload test\r\n",
        "1. ingest\n2. clean\n3. train\n4. load test\n",
        "- ingest\n- clean\n- train\n- load test\n",
        '["ingest", "clean", "train", "load test"]',
        '```json\n["ingest", "clean", "train", "load test"]\n```\n',
        "Sure! The order is ingest, clean, train and load test. I hope that helps.",
        "Of train, clean, ingest, load test:\n**Answer:** ingest > clean > train > load test",
        "Here you go:\n\n1. **Ingest** (data)\n2. **Clean**\n3. Train\n4. The load test\n\nEnjoy!",
        "1. ingest 2. clean 3. train 4. load test",
        "# My order\ningest > clean > train > load test",
    ],
)
def test_an_order_as_people_write_it(run, candidate):
    Path("order.txt").write_bytes(candidate.encode("utf-8-sig"))
    for argument in (candidate, "order.txt", "-"):
        outcome = run("verify", "pipeline.vfr", "--", argument, stdin=candidate)
        assert (outcome.exit_code, outcome.stdout.splitlines()[0]) == (0, VALID)


def test_a_broken_constraint_is_named(run):
    arguments = ("verify", "pipeline.vfr", "clean > ingest > train > load test")
    plain, as_json = run(*arguments), run(*arguments, "--json")
    assert plain.exit_code == as_json.exit_code == 1
    assert plain.stdout.startswith("Not valid: 1 violation.")
    assert "before(ingest, clean)" in plain.stdout
    report = json.loads(as_json.stdout)
    assert report["valid"] is False
    (violation,) = report["violations"]
    assert (violation["kind"], violation["constraint"]) == ("constraint", "before(ingest, clean)")


def test_an_order_must_name_each_entity_once(run):
    report = json.loads(run("verify", "pipeline.vfr", "ingest, ingest, cleen", "--json").stdout)
    assert {item["kind"] for item in report["violations"]} == {"unknown", "repeated", "missing"}


@pytest.mark.parametrize(
    "source",
    [
        "entities(a, b, c). before(a, b). before(b, c). ?- order.",
        "entities(a, b, c). before(a, b). before(b, c). ?- order(reverse).",
        'entities("Smith, J.", "Lee; K.", "1. FC"). position("1. FC", 1).',
        'entities("# 1", "// 2"). position("# 1", 1).',
        "entities(a, A, 7). before(A, a).",
        vfr.Program.from_arrays(3, before=[[2, 0], [0, 1]]).to_json(),
    ],
)
def test_the_answer_of_solve_is_valid_and_its_reverse_is_not(run, source):
    answer = json.loads(run("solve", "-", "--json", stdin=source).stdout)["answer"]
    assert run("verify", "-", answer, stdin=source).stdout.startswith(VALID)
    backwards = " > ".join(reversed(answer.split(" > ")))
    assert run("verify", "-", backwards, stdin=source).exit_code == 1


@pytest.mark.parametrize(
    ("candidate", "cause"),
    [
        ("", "empty"),
        ("absent.txt", "neither a file nor an answer"),
        ('["ingest", ', "not valid JSON"),
        ('[["ingest"]]', "flat list"),
    ],
)
def test_an_unreadable_candidate_is_invalid(run, candidate, cause):
    outcome = run("verify", "pipeline.vfr", candidate, "--json")
    assert outcome.exit_code == 2
    assert cause in json.loads(outcome.stdout)["evidence"]["error"]["message"]


def test_an_invalid_program_and_a_limit_end_as_they_do_for_solve(run):
    assert run("verify", "-", "a > b", stdin="entities(a b).").exit_code == 2
    outcome = run("verify", "pipeline.vfr", "ingest > clean", "--timeout", "1e-9")
    assert (outcome.exit_code, outcome.stdout[:6]) == (1, "Limit:")


def test_standard_input_serves_one_argument(run):
    assert "Only one" in run("verify", "-", "-").stderr
