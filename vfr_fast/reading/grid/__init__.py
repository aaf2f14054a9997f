"""Reads zebra puzzles and "match the categories" puzzles by rule. See docs/grid-reading.md."""

from vfr_fast.reading.grid.reader import read_grid

__all__ = ["read_grid"]
