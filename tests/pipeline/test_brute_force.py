"""Status, answer and evidence equal brute force's, with every form of the kernels."""

import os
import subprocess
import sys
from collections import Counter

import oracle
import pytest
from random_orders import draw_program

import vfr_fast as vfr
from vfr_fast.program.printer import constraint_text
from vfr_fast.solving import kernels


def check_conflict(program, evidence):
    by_text = {constraint_text(constraint): constraint for constraint in program.constraints}
    conflict = [by_text[item["statement"]] for item in evidence["conflict"]]
    assert evidence["conflict_minimal"]
    assert not oracle.valid_orders(program, conflict)
    for spared in range(len(conflict)):
        assert oracle.valid_orders(program, conflict[:spared] + conflict[spared + 1 :])


def check(program):
    result, orders, question = vfr.solve(program), oracle.valid_orders(program), program.question
    status, answer = oracle.expected(program, orders)
    evidence = result.evidence
    assert (result.status, result.trust) == (status, "certified")
    if status == "unsat":
        check_conflict(program, evidence)
        return status
    assert set(map(tuple, evidence["solutions"])) <= set(orders)
    if status == "answered":
        assert tuple(result.order) in orders
    if question is None:
        assert (result.answer, result.claim) == (" > ".join(result.order), "witness")
        return status
    assert result.answer == answer
    if question.options:
        assert evidence["options"] == oracle.verdicts(program, orders)
        if status == "answered" and question.kind == "could":
            chosen = next(option for option in question.options if option.label == answer)
            assert oracle.meets(program, [chosen.constraint], result.order)
    elif status == "ambiguous":
        one, other = (oracle.answer_in(program, order) for order in evidence["solutions"])
        assert one != other
        possible = {oracle.answer_in(program, order) for order in orders}
        listed = set(evidence["possible_answers"])
        assert listed <= possible if question.kind == "order" else listed == possible
        assert evidence["possible_answers_complete"] == (question.kind != "order")
    return status


def test_random_programs():
    statuses = Counter()
    for seed in range(3000):
        program = draw_program(seed)
        try:
            statuses[check(program)] += 1
        except AssertionError as error:
            raise AssertionError(f"seed {seed}:\n{program.to_text()}") from error
    assert min(statuses[status] for status in ("answered", "ambiguous", "unsat")) > 300


def test_the_kernels_asked_for_are_in_use():
    in_use, available = kernels()
    assert in_use == os.environ.get("VFR_KERNELS", available[-1])


@pytest.mark.parametrize("form", [form for form in kernels()[1] if form != kernels()[0]])
def test_other_kernels(form):
    chosen = "random_programs or in_use"
    command = [sys.executable, "-P", "-m", "pytest", "-q", __file__, "-k", chosen]
    run = subprocess.run(command, env=os.environ | {"VFR_KERNELS": form}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()
