"""What has been made of one sentence so far."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from vfr_fast.program.reading import Role
from vfr_fast.program.terms import Constraint, Span
from vfr_fast.reading.ordering.context import Context
from vfr_fast.reading.ordering.interpreting import Topic
from vfr_fast.reading.ordering.meanings import Meaning

ASKING = ("question", "option")


class Source(NamedTuple):
    """What it takes to interpret a line again. `recent` is the context's, as it was then."""

    meanings: list[Meaning]
    names: Sequence[str]
    context: Context
    recent: Sequence[str]


@dataclass(slots=True)
class Line:
    span: Span
    role: Role = "unread"
    constraints: tuple[Constraint, ...] = ()
    note: str = ""
    topics: Set[Topic] = frozenset()
    out_of_range: bool = False
    ruled_out: bool = False
    is_guessed: bool = False
    source: Source | None = None

    def is_open(self) -> bool:
        """Whether a model may try it."""
        return self.role == "unread" and not self.ruled_out

    def named(self, aspect: str) -> list[str]:
        """The scales, events or settings that it speaks of."""
        return sorted(name for of, name in self.topics if of == aspect)

    def keep(self, pieces: Sequence["Line"], note: str) -> None:
        """Holds only these of its facts from now on. `note` says why, if there are none."""
        self.constraints = tuple(each for piece in pieces for each in piece.constraints)
        self.topics = set().union(*[piece.topics for piece in pieces])
        if not pieces:
            self.set_aside(note)

    def set_aside(self, note: str) -> None:
        self.role, self.constraints, self.note, self.topics = "framing", (), note, frozenset()
        self.out_of_range = self.ruled_out = False
