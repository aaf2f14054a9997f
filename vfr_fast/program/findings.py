"""What a solver hands to the certifier."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class Conflict(NamedTuple):
    """The numbers of constraints that cannot all hold. It is `minimal` unless time ran out."""

    constraints: list[int]
    minimal: bool


@dataclass(slots=True)
class Findings:
    """Valid orders, as native 32-bit integers. A solver gives no answer, only these.

    If valid orders can disagree on the question, or on one of its options, two of these do. They
    are `exhaustive` if every possible answer is among them. With no order there is a `conflict`,
    which is narrowed down only when it is called.
    """

    orders: list[bytes]
    engine: str
    exhaustive: bool = True
    conflict: Callable[[], Conflict] | None = None


class Optimum(NamedTuple):
    """What the optimiser says of the penalty of its orders; None if it did not get that far.

    If `complete`, no valid order costs less, and the findings cover all those that cost as much.
    """

    penalty: int | None
    lower_bound: int
    complete: bool
