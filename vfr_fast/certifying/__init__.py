"""Checks what the solvers found, and builds the results."""

from vfr_fast.certifying.refusals import refusal
from vfr_fast.certifying.release import release
from vfr_fast.certifying.result import Case, Result

__all__ = ["Case", "Result", "refusal", "release"]
