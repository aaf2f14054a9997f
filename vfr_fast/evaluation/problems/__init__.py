"""The problems of an evaluation: read from a file or generated, then sampled and posed."""

import os
from collections.abc import Callable
from typing import Literal

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation.problems.files import read_problems
from vfr_fast.evaluation.problems.generators import generate, names_a_generator
from vfr_fast.evaluation.problems.posing import NoOrderError, as_stated, as_whole_order
from vfr_fast.evaluation.problems.sampling import sample
from vfr_fast.evaluation.records import Problem

__all__ = ["load"]

_MOST_NAMED = 5


def load(
    source: str | os.PathLike[str],
    score: Literal["order", "option"] = "option",
    limit: int | None = None,
    seed: int = 0,
    warn: Callable[[str], None] = lambda message: None,
) -> list[Problem]:
    """`source` is a file, or a generator such as `typed:n=5,count=20`.

    `warn` is told of problems that were skipped, and of a sample that falls short of `limit`.
    Raises InvalidError, LimitError or OSError.
    """
    if score not in ("order", "option"):
        raise InvalidError(f"score cannot be {score!r}", suggestion="use order or option")
    if limit is not None and limit < 1:
        raise InvalidError(f"the limit must be at least 1, not {limit}")
    source = os.fspath(source)
    stated = generate(source, seed) if names_a_generator(source) else read_problems(source)
    skipped: list[str] = []

    def pose(problem: Problem) -> Problem | None:
        try:
            return as_whole_order(problem) if score == "order" else as_stated(problem)
        except NoOrderError as error:
            skipped.append(f"{problem.id}: {error}")
            return None

    chosen = (
        [*filter(None, map(pose, stated))] if limit is None else sample(stated, limit, seed, pose)
    )
    if not chosen:
        message = f"no problem can be scored on its whole order ({skipped[0]})"
        raise InvalidError(message, suggestion="use --score option")
    for reason in skipped[:_MOST_NAMED]:
        warn(f"Skipped {reason}.")
    if len(skipped) > _MOST_NAMED:
        warn(f"Skipped {len(skipped) - _MOST_NAMED:,} more that have no gold order.")
    if limit is not None and len(chosen) < min(limit, len(stated)):
        warn(f"The sample has {len(chosen):,} of {limit:,} problems, as no passage is used twice.")
    return chosen
