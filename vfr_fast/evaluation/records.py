"""What the parts of an evaluation hand each other."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from vfr_fast.models import LanguageModel
from vfr_fast.program import Program

Failure: TypeAlias = Literal[
    "syntax", "unknown_entity", "unsupported_rule", "unsatisfiable", "semantic_mismatch",
    "missing_answer", "truncated", "limit", "unclassified",
]  # fmt: skip


class Question(NamedTuple):
    """All that a method is shown. With `whole_order`, the text asks for `a > b > c`."""

    text: str
    world: Literal["open", "closed"] | None = None
    whole_order: bool = False


class Problem(NamedTuple):
    """`reading` is the gold reading, where there is one, and `entities` its size."""

    id: str
    question: Question
    answer: str
    category: str | None = None
    entities: int | None = None
    reading: Program | None = None
    derived: bool = False  # The rule reader gave `reading`, and any order that the file lacked.


class Caps(NamedTuple):
    """The most tokens in a reply. The defaults are the papers'."""

    answer: int = 128
    formalization: int = 1024
    reasoning: int = 512


class Context(NamedTuple):
    """`model` is None only if no method of the run needs one."""

    model: LanguageModel | None
    caps: Caps = Caps()
    timeout: float = 60.0
    seed: int = 0
    rounds: int = 3


class Prediction(NamedTuple):
    """With no `answer` the method abstains, and `failure` says why.

    `reading` is the program that a method solved, and `unparsed` counts the claims left out of it
    as not in the language. `accepted_round` is that of a proposer's first valid proposal, from 1,
    or 0 if the solver had to take over.
    """

    answer: str | None
    trust: str | None = None
    failure: Failure | None = None
    reading: Program | None = None
    repairs: int = 0
    accepted_round: int | None = None
    unparsed: int = 0


Method: TypeAlias = Callable[[Question, Context], Prediction]


class Trace(NamedTuple):
    """How a method's reading compares with the gold one. Each is a share, from 0 to 1."""

    entity_precision: float
    entity_recall: float
    constraint_precision: float
    constraint_recall: float
    span_coverage: float
    rule_support: float


class Grade(NamedTuple):
    correct: bool
    failure: Failure | None = None
    trace: Trace | None = None


class Cost(NamedTuple):
    """A reply that several methods share is charged in full to each. `spans` are the times, in
    seconds since the epoch, at which the work was really done."""

    calls: int
    truncated: int
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    spans: tuple[tuple[float, float], ...] = ()


class Record(NamedTuple):
    """One method's outcome on one problem."""

    problem: str
    method: str
    answer: str | None
    trust: str | None
    grade: Grade
    cost: Cost
    repairs: int = 0
    accepted_round: int | None = None
