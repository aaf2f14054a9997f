"""The hand-over to CP-SAT, and CP-SAT as an oracle for sizes that brute force cannot reach."""

import os
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec

import oracle
import pytest
from random_orders import draw_program, pigeonhole

import vfr_fast as vfr
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.solving import solver

if not (os.environ.get("CI") or find_spec("ortools")):
    pytest.skip("the extra cpsat is not installed", allow_module_level=True)

from vfr_fast.solving import cpsat  # noqa: E402


def test_its_model_has_the_orders_of_brute_force():
    for seed in range(400):
        program = draw_program(seed, sizes=(1, 3, 4, 4))
        found = cpsat.orders(program.packed, [], 6, Deadline())
        named = {tuple(map(program.name, memoryview(order).cast("i"))) for order in found}
        valid = set(oracle.valid_orders(program))
        assert named <= valid and len(named) == len(found) == min(len(valid), 6), seed


def test_the_search_agrees_with_it_on_larger_programs(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 0)
    statuses = Counter()
    for seed in range(120):
        program = draw_program(seed, sizes=(10, 14, 20, 28)).model_copy(update={"question": None})
        status = vfr.solve(program).status
        assert (status == "answered") == bool(cpsat.orders(program.packed, [], 1, Deadline())), seed
        statuses[status] += 1
    assert min(statuses["answered"], statuses["unsat"]) > 20


def test_past_the_budget_it_answers_and_is_named(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    engines = Counter()
    for seed in range(600):
        program = draw_program(seed, sizes=(5, 6), precedence_only=False)
        result = vfr.solve(program)
        engines[result.evidence["engine"]] += 1
        if result.evidence["engine"] == "cp-sat" and program.question:
            assert (result.status, result.answer) == oracle.expected(program), seed
    assert engines["cp-sat"] > 10


def test_its_solution_faces_the_verifier(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    monkeypatch.setattr(cpsat, "orders", lambda *_: [vfr.program.packing.int32s(range(9))])
    with pytest.raises(VerificationError):
        vfr.solve(pigeonhole(4))


def test_without_it_the_core_carries_on(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    monkeypatch.setattr(solver, "find_spec", lambda name: None)
    result = vfr.solve(pigeonhole(4))
    assert (result.status, result.evidence["engine"]) == ("unsat", "search")


def test_its_time_limit_is_not_unsat(monkeypatch):
    monkeypatch.setattr(solver, "FAILURE_BUDGET", 1)
    assert vfr.solve(pigeonhole(20), timeout=0.5).status == "limit"


# The finder stands for the steps of an import that discard any exception.
CTRL_C_DURING_THE_IMPORT = """
import os, signal, sys, time, vfr_fast
class Finder:
    def find_spec(self, name, *_):
        if name == "ortools.sat":
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.1)
            except BaseException:
                pass
sys.meta_path.insert(0, Finder())
try:
    vfr_fast.solve(input(), timeout=10)
except KeyboardInterrupt:
    sys.exit(42)
"""


def test_ctrl_c_is_not_lost_while_it_is_imported():
    command = [sys.executable, "-P", "-c", CTRL_C_DURING_THE_IMPORT]
    assert subprocess.run(command, input=pigeonhole(30), text=True).returncode == 42
