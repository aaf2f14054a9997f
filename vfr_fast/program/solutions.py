"""What the algebra solvers found, with what a check needs in order to confirm it."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from vfr_fast.program.maths import Expression

Rational: TypeAlias = int | Fraction
Coefficients: TypeAlias = tuple[Rational, ...]  # of a polynomial in one variable, constant first
Multipliers: TypeAlias = dict[int, int]  # for "left minus right" of the equation at each index


class Root(NamedTuple):
    """An irrational number: the only root of `polynomial` between `low` and `high`.

    Within one `Solutions`, equal numbers are equal records, and the intervals of others are apart.
    """

    polynomial: tuple[int, ...]
    low: Fraction
    high: Fraction


Number: TypeAlias = int | Fraction | Root


class Extension(NamedTuple):
    """A solution's unknowns as polynomials in one number, so that it can be substituted exactly.

    `radicals` are the values that the roots written in the equations take there.
    """

    generator: Root
    unknowns: dict[str, Coefficients]
    radicals: tuple[Coefficients, ...]


class Point(NamedTuple):
    """One solution, and the value there of each thing asked for."""

    values: dict[str, Number]
    wanted: tuple[Number, ...]
    extension: Extension | None = None


class Solutions(NamedTuple):
    """If `complete`, what is asked takes no values but those at `points`; if not, two differ.

    For a linear system, `fixing` has a sum of the equations for each expression that it fixes, and
    `refuting` is one that leaves a false statement about numbers. For other equations with no
    solution, `conflict` gives the indices of some that clash, and whether none can be spared.
    """

    engine: str
    points: tuple[Point, ...]
    complete: bool = True
    fixing: dict[Expression, Multipliers] | None = None
    refuting: Multipliers | None = None
    conflict: Callable[[], tuple[list[int], bool]] | None = None
