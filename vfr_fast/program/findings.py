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
