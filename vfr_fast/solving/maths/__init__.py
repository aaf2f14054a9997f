"""Exact arithmetic and algebra. Nothing here decides what is released."""

from vfr_fast.solving.maths.arithmetic import evaluate

__all__ = ["evaluate"]
