"""A run's records, arranged for counting."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from vfr_fast.evaluation.records import Problem, Record

_Key = TypeVar("_Key", str, int)


class Run(NamedTuple):
    """`methods` maps a method, then a problem's id, to the record. A method has at least one."""

    problems: list[Problem]
    methods: dict[str, dict[str, Record]]

    @classmethod
    def of(cls, problems: Iterable[Problem], records: Iterable[Record]) -> "Run":
        methods: dict[str, dict[str, Record]] = {}
        for record in records:
            methods.setdefault(record.method, {})[record.problem] = record
        return cls([], methods).only(list(problems))

    def only(self, problems: list[Problem]) -> "Run":
        """Records follow the problems' order, so no interval depends on which finished first."""
        methods = {
            method: {each.id: records[each.id] for each in problems if each.id in records}
            for method, records in self.methods.items()
        }
        return Run(problems, {method: kept for method, kept in methods.items() if kept})

    def split(self, key: Callable[[Problem], _Key | None]) -> dict[_Key, "Run"]:
        groups: dict[_Key, list[Problem]] = {}
        for problem in self.problems:
            if (value := key(problem)) is not None:
                groups.setdefault(value, []).append(problem)
        return {value: self.only(groups[value]) for value in sorted(groups)}

    def matched(self, *methods: str) -> list[list[Record]]:
        """Each method's records on the problems that all of them have done."""
        tables = [self.methods[method] for method in methods]
        shared = [problem for problem in tables[0] if all(problem in table for table in tables)]
        return [[table[problem] for problem in shared] for table in tables]
