"""A reader's account of a text: the program, and what became of every sentence."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.program.maths import Calculation, Equations
from vfr_fast.program.program import Program
from vfr_fast.program.sudoku import BoardQuestion, Sudoku
from vfr_fast.program.terms import Constraint, Span

Category: TypeAlias = Literal[
    "sudoku", "grid", "ordering", "logic", "algebra", "arithmetic", "word"
]
Role: TypeAlias = Literal["entities", "clue", "question", "option", "framing", "unread"]

# "confirmed" is a model's reading that the rules found to mean the same as their own.
Origin: TypeAlias = Literal["rules", "confirmed", "model"]


class Sentence(NamedTuple):
    """`note` says why a sentence is unread, or why it could be set aside.

    `forms` show a person what a sentence was read as, where that is not constraints.
    """

    span: Span
    role: Role
    constraints: tuple[Constraint, ...] = ()
    origin: Origin = "rules"
    note: str = ""
    forms: tuple[str, ...] = ()


class Direction(NamedTuple):
    """The two ends of the order in the text's own words, such as "oldest" and "newest"."""

    first: str
    last: str


class Repair(NamedTuple):
    """One deterministic edit of a model's reading. `after` is empty if the line was dropped."""

    kind: Literal["syntax", "drop", "swap", "wrong_end"]
    before: str
    after: str
    span: Span | None = None


@dataclass(slots=True)
class Reading:
    """`sentences` cover all of `text`, in order.

    `program` holds whatever was read, with `text` as its source; it is None if no entities were
    found, and has no question if that was not read. Numbers and boards are a `problem` instead.
    `doubts` are reasons beyond any one sentence to hold the result to `conditional`.
    `doubts_of_absence` join them if the answer rests on something not being derived.
    """

    text: str
    program: Program | None
    sentences: tuple[Sentence, ...]
    direction: Direction | None = None
    doubts: tuple[str, ...] = ()
    repairs: tuple[Repair, ...] = ()
    category: Category = "ordering"
    problem: Calculation | Equations | Sudoku | None = None
    assumptions: tuple[str, ...] = ()
    doubts_of_absence: tuple[str, ...] = ()
    board_question: BoardQuestion | None = None
