"""Reads English facts, rules and a question as a logic program."""

from vfr_fast.reading.logic.reader import read_logic

__all__ = ["read_logic"]
