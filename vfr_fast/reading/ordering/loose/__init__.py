"""Reads what the grammar cannot read as it stands. Every such reading carries a doubt."""

from vfr_fast.reading.ordering.loose.parsing import parse_loosely

__all__ = ["parse_loosely"]
