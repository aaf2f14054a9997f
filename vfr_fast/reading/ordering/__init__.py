"""Reads ordering problems in English by rules. docs/reading.md describes the design."""

from vfr_fast.reading.ordering.mentions import Cast, Mention, find_mentions
from vfr_fast.reading.ordering.reader import read_ordering

__all__ = ["Cast", "Mention", "find_mentions", "read_ordering"]
