"""vfr solve --all, --count and --sample."""

import decimal
import json
import math
import os
import random

import pytest

from vfr_fast.program.digits import digits

THREE = 'entities(a, b, "c d"). before(a, b).'
ORDERS = ["a > b > c d", "a > c d > b", "c d > a > b"]
MODES = [("--all",), ("--count",), ("--sample", "2")]


def free(size):
    return f"entities({', '.join(f'e{i}' for i in range(size))})."


def test_all_prints_each_order_as_text_or_json(run):
    outcome = run("solve", "-", "--all", stdin=THREE)
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert sorted(outcome.stdout.splitlines()) == ORDERS
    lines = run("solve", "-", "--all", "--json", stdin=THREE).stdout.splitlines()
    assert sorted(" > ".join(json.loads(line)) for line in lines) == ORDERS


def test_all_prints_every_line_of_many_blocks(run):
    lines = run("solve", "-", "--all", stdin=free(8)).stdout.splitlines()
    assert len(lines) == len(set(lines)) == math.factorial(8)


@pytest.mark.parametrize("mode", [("--all",), ("--sample", "1")])
@pytest.mark.parametrize(
    ("question", "line"),
    [("order(reverse)", "b > a\n"), ("order", "a > b\n"), ("at(1, reverse)", "a > b\n")],
)
def test_orders_run_in_the_direction_that_verify_reads(run, mode, question, line):
    source = f"entities(a, b). before(a, b). ?- {question}."
    assert run("solve", "-", *mode, stdin=source).stdout == line
    assert run("verify", "-", line, stdin=source).exit_code == 0


@pytest.mark.parametrize("flags", [(), ("--json",), ("--memory", "64")])
def test_count_prints_a_number(run, flags):
    outcome = run("solve", "-", "--count", *flags, stdin=THREE)
    assert (outcome.exit_code, outcome.stdout) == (0, "3\n")


def test_count_prints_any_length(run):
    printed = run("solve", "-", "--count", stdin=free(2000)).stdout
    assert printed == f"{decimal.Decimal(math.factorial(2000))}\n"


def test_digits_equal_the_slow_conversion():
    numbers = [0, 1, 10**5000, 10**5000 - 1, 2**4096, random.Random(0).getrandbits(50_001)]
    numbers += [-n for n in numbers]
    assert [digits(n) for n in numbers] == [str(decimal.Decimal(n)) for n in numbers]


def test_a_sample_follows_its_seed(run):
    def sample(*flags):
        return run("solve", "-", "--sample", "60", *flags, stdin=THREE).stdout.splitlines()

    assert len(sample()) == 60
    assert sorted(set(sample())) == ORDERS
    assert sample() == sample("--seed", "0") != sample("--seed", "1")


@pytest.mark.parametrize("mode", MODES)
def test_no_order_is_status_1(run, mode):
    outcome = run("solve", "cycle.vfr", *mode)
    assert (outcome.exit_code, outcome.stdout) == (1, "0\n" if "--count" in mode else "")


@pytest.mark.parametrize("mode", MODES)
def test_errors_stay_apart_from_orders(run, mode):
    outcome = run("solve", "-", *mode, stdin="entities(a). before(a, b).")
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert outcome.stderr.startswith("vfr: line 1")
    outcome = run("solve", "pipeline.vfr", *mode, "--json", "--timeout", "1e-9")
    assert (outcome.exit_code, json.loads(outcome.stdout)["status"]) == (1, "limit")


@pytest.mark.parametrize(
    "flags",
    ["--all --count", "--count --sample 1", "--sample 0", "--all --seed 0", "--all --memory 9"],
)
def test_flags_that_do_not_fit_are_usage_errors(run, flags):
    outcome = run("solve", "pipeline.vfr", *flags.split())
    assert (outcome.exit_code, outcome.stdout) == (2, "")


def test_all_streams_and_ends_quietly_on_a_closed_pipe(spawn):
    process = spawn("solve", "-", "--all")
    process.stdin.write(free(30).encode())
    process.stdin.close()
    assert process.stdout.readline().count(b" > ") == 29
    process.stdout.close()
    assert process.wait(60) == 141
    assert process.stderr.read() == b""


def test_names_are_escaped_for_the_terminal(spawn):
    source = json.dumps({"entities": ["é李\x1b"]}).encode()
    process = spawn("solve", "-", "--all", env={**os.environ, "PYTHONIOENCODING": "latin-1"})
    assert process.communicate(source, 60)[0] == b"\xe9\\u674e\\x1b\n"
