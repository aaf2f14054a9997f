"""Answers a program that asks what follows from its facts and rules."""

from vfr_fast.certifying.release import release_proof
from vfr_fast.certifying.result import Case, Result
from vfr_fast.limits import Deadline
from vfr_fast.program import Program
from vfr_fast.solving.grounding import ground


def decide_logic(case: Case, program: Program, deadline: Deadline) -> Result:
    """Raises InvalidError if a fact depends on its own absence, or LimitError."""
    case.category, case.program = "logic", program
    return release_proof(case, program, ground(program, deadline), deadline)
