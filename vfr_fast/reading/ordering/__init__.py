"""Reads ordering problems in English by rules. docs/reading.md describes the design."""

from vfr_fast.reading.ordering.reader import read_ordering

__all__ = ["read_ordering"]
