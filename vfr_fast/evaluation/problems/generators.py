"""Seeded pure-precedence and typed-precedence problems, each with exactly one order."""

import os.path
import random
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.records import Problem, Question
from vfr_fast.program import Constraint, Membership, Program
from vfr_fast.program import Question as Asked

MAX_ENTITIES = 1_000
MAX_TOTAL_ENTITIES = 1_000_000

_TASKS = """audit backup billing cleanup deploy export import indexing invoicing labelling
migration packaging payroll printing render review scan signing testing upload""".split()  # noqa: SIM905
_TYPES = ("data", "finance", "legal", "network", "security", "storage", "website")
_SPEC = re.compile(r"(precedence|typed)(?::(.*))?", re.DOTALL)
_SETTING = re.compile(r"n=(\d{1,9})(?:-(\d{1,9}))?|(count|seed)=(\d{1,18})")


class _Draft(NamedTuple):
    """`clues` pair each sentence with what it states."""

    clues: list[tuple[str, Constraint]]
    kinds: dict[str, list[str]]


def names_a_generator(source: str) -> bool:
    return bool(_SPEC.fullmatch(source)) and not os.path.isfile(source)  # noqa: PTH113


def generate(spec: str, seed: int) -> list[Problem]:
    """`spec` is a name and settings, as in `typed:n=4-7,count=20,seed=3`. Sizes take turns."""
    name, _, settings = spec.partition(":")
    draft, smallest = _GENERATORS[name]
    sizes, numbers = range(smallest, 8), {"count": 120, "seed": seed}
    for setting in filter(None, "".join(settings.split()).lower().split(",")):
        if not (found := _SETTING.fullmatch(setting)):
            hint = f"write, for example, {name}:n=5,count=20 or {name}:n=4-9,seed=3"
            raise InvalidError(f"{setting!r} is not a setting of a generator", suggestion=hint)
        if found[3]:
            numbers[found[3]] = int(found[4])
        else:
            sizes = range(int(found[1]), int(found[2] or found[1]) + 1)
    _check(sizes, numbers["count"], smallest - 1)
    problems = []
    for index in range(numbers["count"]):
        size = sizes[index % len(sizes)]
        label = f"{name}-{size}-{index // len(sizes)}"
        problems.append(_problem(label, size, draft, random.Random(f"{numbers['seed']} {label}")))
    return problems


def _check(sizes: range, count: int, least: int) -> None:
    if not sizes or sizes[0] < least:
        raise InvalidError(f"n must be at least {least}, or a rising range such as 4-9")
    if count < 1:
        raise InvalidError("count must be at least 1")
    if sizes[-1] > MAX_ENTITIES:
        raise LimitError("size", f"n is above {MAX_ENTITIES:,}", "lower it")
    if count * sizes[-1] > MAX_TOTAL_ENTITIES:
        raise LimitError("size", f"n times count is above {MAX_TOTAL_ENTITIES:,}", "lower one")


def _problem(
    label: str, size: int, draft: Callable[[list[str], random.Random], _Draft], rng: random.Random
) -> Problem:
    names = _TASKS if size <= len(_TASKS) else [f"T{number}" for number in range(1, size + 1)]
    order = rng.sample(names, size)
    listed = rng.sample(order, size)
    clues, kinds = draft(order, rng)
    rng.shuffle(clues)
    sentences = [f"{size} tasks run one at a time: {_listing(listed)}."]
    types = []
    for kind in sorted(kinds, key=lambda kind: (-len(kinds[kind]), kind)):
        members = sorted(kinds[kind], key=listed.index)
        predicate = f"are {kind} tasks" if len(members) > 1 else f"is a {kind} task"
        sentences.append(f"{_listing(members)} {predicate}.")
        types += [Membership(entity=member, type=kind) for member in members]
    sentences += [sentence for sentence, _ in clues]
    passage = " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
    reading = Program(
        entities=tuple(listed),
        types=tuple(types),
        constraints=tuple(constraint for _, constraint in clues),
        question=Asked(kind="order"),
    )
    question = Question(f"{passage}\nWhat is the order, from first to last?", whole_order=True)
    return Problem(label, question, " > ".join(order), "ordering", size, reading)


def _precedence(order: list[str], rng: random.Random) -> _Draft:
    clues = []
    for earlier, later in pairwise(order):
        sentence = rng.choice([f"{earlier} runs before {later}.", f"{later} runs after {earlier}."])
        clues.append((sentence, Constraint(op="before", args=(earlier, later))))
    return _Draft(clues, {})


def _typed(order: list[str], rng: random.Random) -> _Draft:
    """Only the rules about types join one type's tasks to the next's."""
    count = min(max(2, len(order) // 2), len(_TYPES))
    cuts = [0, *sorted(rng.sample(range(1, len(order)), count - 1)), len(order)]
    blocks = [order[start:end] for start, end in pairwise(cuts)]
    kinds = dict(zip(rng.sample(_TYPES, count), blocks, strict=True))
    clues = [clue for block in blocks for clue in _precedence(block, rng).clues]
    for earlier, later in pairwise(kinds):
        sentence = f"every {earlier} task runs before every {later} task."
        clues.append((sentence, Constraint(op="type_before", args=(earlier, later))))
    return _Draft(clues, kinds)


def _listing(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


# With the smallest size of the default mix.
_GENERATORS = {"precedence": (_precedence, 3), "typed": (_typed, 4)}
