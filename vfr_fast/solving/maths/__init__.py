"""Exact arithmetic and algebra. Nothing here decides what is released."""

from vfr_fast.solving.maths.algebra import solve_equations
from vfr_fast.solving.maths.arithmetic import evaluate

__all__ = ["evaluate", "solve_equations"]
