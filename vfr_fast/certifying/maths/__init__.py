"""Checks calculations and solutions against the problem as stated, with none of the solvers' code.

Each judge raises VerificationError if the solver was wrong, and LimitError at the deadline.
"""

from vfr_fast.certifying.maths.calculations import judge_calculation
from vfr_fast.certifying.maths.equations import judge_solutions

__all__ = ["judge_calculation", "judge_solutions"]
