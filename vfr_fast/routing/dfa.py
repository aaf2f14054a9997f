"""A deterministic finite automaton over numbered token classes."""

from array import array
from collections.abc import Iterable
from itertools import chain

from vfr_fast._core.route import MAX_STATES
from vfr_fast.errors import InvalidError, LimitError


class Dfa:
    """State 0 starts, and class c leads from state s to `table[s][c]`."""

    __slots__ = ("accepting", "cells", "table")

    def __init__(self, table: Iterable[Iterable[int]], accepting: Iterable[int]) -> None:
        try:
            self.table = tuple(map(tuple, table))
            if len(self.table) > MAX_STATES:
                message = f"a DFA has more than {MAX_STATES:,} states"
                raise LimitError("size", message, "use fewer classes or a shorter cut")
            self.cells = array("H", list(chain.from_iterable(self.table)))
            self.accepting = frozenset(array("H", list(accepting)))
        except (TypeError, OverflowError):
            raise InvalidError("a DFA's table and accepting states hold state numbers") from None
        if not self.cells or len(set(map(len, self.table))) > 1:
            raise InvalidError("a DFA's table needs one or more rows, all of one length")
        if (last := max(self.accepting.union(self.cells))) >= len(self.table):
            raise InvalidError(f"a DFA names state {last}, but its last is {len(self.table) - 1}")

    def __len__(self) -> int:
        return len(self.table)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dfa):
            return NotImplemented
        return (self.table, self.accepting) == (other.table, other.accepting)

    def __hash__(self) -> int:
        return hash((self.table, self.accepting))

    def __repr__(self) -> str:
        return f"Dfa({self.table}, {sorted(self.accepting)})"

    def accepts(self, classes: Iterable[int]) -> bool:
        state, table = 0, self.table
        for token_class in classes:
            state = table[state][token_class]
        return state in self.accepting
