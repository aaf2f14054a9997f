"""Finds valid orders. Nothing here decides what is released."""

from vfr_fast._core.order import kernels
from vfr_fast.solving.questions import explore

__all__ = ["explore", "kernels"]
