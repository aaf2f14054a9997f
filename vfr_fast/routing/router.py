"""A router: an alphabet, and one DFA for each category."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from vfr_fast._core.route import Matcher
from vfr_fast.errors import InvalidError, LimitError, did_you_mean
from vfr_fast.routing import stored
from vfr_fast.routing.alphabet import Alphabet
from vfr_fast.routing.dfa import Dfa

CATEGORIES = ("sudoku", "grid", "ordering", "logic", "algebra", "arithmetic", "word")
SHIPPED = Path(__file__).with_name("router.json")


class Router(Matcher):
    """`dfas` maps categories to DFAs in priority order. `route` and `route_many` run in C."""

    def __init__(self, alphabet: Alphabet, dfas: Mapping[str, Dfa], default: str = "word") -> None:
        self.alphabet = alphabet
        self.dfas = MappingProxyType(dict(dfas))
        self.default = default
        for category in (*dfas, default):
            if category not in CATEGORIES:
                hint = did_you_mean(name := str(category)[:40], CATEGORIES)
                hint = hint or f"use {', '.join(CATEGORIES)}"
                raise InvalidError(f"unknown category {name!r}", suggestion=hint)
        for category, dfa in dfas.items():
            if len(dfa.table[0]) != len(alphabet):
                sizes = f"{len(dfa.table[0])} columns for {len(alphabet)} classes"
                raise InvalidError(f"the DFA for {category} has {sizes}")
        tables = [
            (dfa.cells, bytes(map(dfa.accepting.__contains__, range(len(dfa)))))
            for dfa in dfas.values()
        ]
        super().__init__(*alphabet.packed, tables, (*dfas, default))

    def __reduce__(self) -> tuple[Any, ...]:
        return Router, (self.alphabet, dict(self.dfas), self.default)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Router":
        """Raises InvalidError or LimitError, naming the file, for one that cannot be used."""
        try:
            return cls(*stored.read(Path(path)))
        except InvalidError as error:
            message = f"{path}: {error.message}"
            raise InvalidError(message, suggestion=error.suggestion) from None
        except LimitError as error:
            raise LimitError(error.limit, f"{path}: {error.message}", error.remedy) from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces the file in one step, so that a failure leaves the old one whole."""
        stored.write(Path(path), self.alphabet, self.dfas, self.default)

    @staticmethod
    @cache
    def shipped() -> "Router":
        return Router.load(SHIPPED)
