"""What the loop and `vfr verify` need of a kind of problem."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

from vfr_fast.certifying import Result
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.sudoku import Fault
from vfr_fast.certifying.violations import Violation
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.proposing.snapshot import Cells

# An order from first to last, or the rows of a grid or a board. Tuples of str and int only.
Candidate: TypeAlias = tuple[Any, ...]
Diagnostic: TypeAlias = Violation | Fault


class Checked(NamedTuple):
    """`cells` are the candidate in the core's form, with a blank for whatever does not fit.
    `mask` gives lists of truths: whether each cell of the candidate takes part in a violation."""

    candidate: Candidate
    violations: tuple[Diagnostic, ...]
    cells: bytes
    mask: Callable[[], list[Any]]


class Subject(Protocol):
    @property
    def size(self) -> int:
        """The cells of a solution."""

    @property
    def noun(self) -> str:
        """What a solution is called."""

    @property
    def asks_more(self) -> bool:
        """Whether there is a question or a preference that one valid solution cannot settle."""

    def text(self) -> str:
        """The problem, for a reader."""

    def copy(self) -> Any:
        """The formal problem, sharing nothing with the one that is checked against."""

    def direction(self) -> str | None:
        """Which way a solution is written, in the problem's own words."""

    def form(self) -> str:
        """How to write a solution, as an instruction."""

    def written(self, candidate: Candidate) -> str:
        """Text that `check` reads back as the candidate."""

    def check(self, proposal: str | Cells) -> Checked:
        """Raises InvalidError if the proposal is no candidate at all."""

    def penalty(self, solution: bytes) -> Evidence:
        """The preferences that a solution breaks, and their weight. Empty if there are none."""

    def accept(self, solution: bytes, deadline: Deadline) -> Result:
        """Releases a valid solution as a witness."""

    def solve(self, hint: bytes | None, deadline: Deadline) -> Result: ...

    def another(self, solution: bytes, deadline: Deadline) -> Candidate | None:
        """A second valid solution, if there is one. Raises LimitError."""
