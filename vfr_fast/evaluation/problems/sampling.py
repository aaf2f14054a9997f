"""A seeded sample, balanced by category and then by size, with no passage twice."""

import random
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeAlias

from vfr_fast.evaluation.records import Problem
from vfr_fast.evaluation.texts import options_in, passage_of

_Draws: TypeAlias = Iterator[tuple[int, Problem]]


def sample(
    problems: list[Problem], limit: int, seed: int, pose: Callable[[Problem], Problem | None]
) -> list[Problem]:
    """In the file's order. Only what is drawn is posed, and one that cannot be is replaced."""
    shuffled = random.Random(seed).sample(range(len(problems)), len(problems))
    strata: dict[str | None, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index in shuffled:
        problem = problems[index]
        size = problem.entities or len(options_in(problem.question.text))
        strata[problem.category][size].append(index)
    used: set[str] = set()

    def draws(indices: list[int]) -> _Draws:
        for index in indices:
            passage = passage_of(problems[index].question.text)
            if passage not in used and (posed := pose(problems[index])):
                used.add(passage)
                yield index, posed

    drawn = _in_turn(_in_turn(map(draws, sizes.values())) for sizes in strata.values())
    return [problem for _, problem in sorted(islice(drawn, min(limit, len(problems))))]


def _in_turn(strata: Iterable[_Draws]) -> _Draws:
    waiting = deque(strata)
    while waiting:
        stratum = waiting.popleft()
        if drawn := next(stratum, None):
            yield drawn
            waiting.append(stratum)
