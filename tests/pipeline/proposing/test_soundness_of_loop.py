"""10,000 runs with good, bad and hostile proposers. An oracle checks whatever comes out."""

import itertools
import random
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest

import vfr_fast as vfr

MEANING = {
    "before": lambda a, b: a < b,
    "next": lambda a, b: b == a + 1,
    "adjacent": lambda a, b: abs(a - b) == 1,
    "same": lambda a, b: a == b,
}


class Puzzle(NamedTuple):
    """Solutions are rows of cells here, whatever the kind; an order is a single row."""

    problem: object
    right: list
    is_valid: object
    rows_of: object
    forms: list


def clues_true_of(place, ops, count, rng):
    clues = []
    while len(clues) < count:
        op, (a, b) = rng.choice(ops), rng.sample(sorted(place), 2)
        clues.append((op, a, b, MEANING[op](place[a], place[b])))
    text = " ".join(
        f"{op}({a}, {b})." if true else f"not({op}({a}, {b}))." for op, a, b, true in clues
    )
    return text, lambda at: all(MEANING[op](at[a], at[b]) == true for op, a, b, true in clues)


def order_puzzle(rng):
    names = [f"e{index}" for index in range(rng.randint(4, 7))]
    right = rng.sample(names, len(names))
    place = {name: index for index, name in enumerate(right)}
    clues, hold = clues_true_of(place, ["before", "before", "next", "adjacent"], 12, rng)

    def is_valid(rows):
        (order,) = rows
        return sorted(order) == names and hold({name: i for i, name in enumerate(order)})

    forms = [
        lambda rows: rows[0],
        lambda rows: np.array([names.index(name) for name in rows[0]]),
        lambda rows: (names.index(name) for name in rows[0]),
        lambda rows: f"Let me think.\nThe order is {', '.join(rows[0])}. I hope that helps!",
    ]
    program = vfr.Program.parse(f"entities({', '.join(names)}). {clues}")
    return Puzzle(program, [right], is_valid, lambda answer: [answer.split(" > ")], forms)


def grid_puzzle(rng):
    groups = [[f"{letter}{index}" for index in range(3)] for letter in "abc"]
    names = [*itertools.chain(*groups)]
    right = [list(row) for row in zip(*(rng.sample(group, 3) for group in groups), strict=True)]

    def places(rows):
        return {name: index for index, row in enumerate(rows) for name in row}

    clues, hold = clues_true_of(places(right), list(MEANING), 12, rng)

    def is_valid(rows):
        return [*map(sorted, zip(*rows, strict=True))] == groups and hold(places(rows))

    forms = [
        lambda rows: rows,
        lambda rows: np.array([[names.index(name) for name in row] for row in rows]),
        lambda rows: "Here it is:\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows),
    ]
    stated = " ".join(f"group(g{i}, {', '.join(group)})." for i, group in enumerate(groups))

    def rows_of(answer):
        return [line.split(" | ") for line in answer.splitlines()]

    return Puzzle(vfr.Program.parse(f"{stated} {clues}"), right, is_valid, rows_of, forms)


def sudoku_puzzle(rng):
    box = rng.choice([2, 2, 3])
    side = box * box
    digits = rng.sample(range(1, side + 1), side)
    places = range(side)
    right = [[digits[(box * (r % box) + r // box + c) % side] for c in places] for r in places]
    givens = [[cell if rng.random() < 0.6 else 0 for cell in row] for row in right]

    def is_valid(rows):
        corners = itertools.product(range(0, side, box), repeat=2)
        boxes = [[x for row in rows[r : r + box] for x in row[c : c + box]] for r, c in corners]
        units = [*rows, *zip(*rows, strict=True), *boxes]
        kept = all(givens[r][c] in (0, rows[r][c]) for r in places for c in places)
        return kept and all(sorted(unit) == sorted(digits) for unit in units)

    def rows_of(answer):
        return [[*map(int, answer[r * side : (r + 1) * side])] for r in places]

    forms = [
        lambda rows: rows,
        lambda rows: np.array(rows, np.uint8).ravel(),
        lambda rows: "Solution:\n" + "\n".join(" ".join(map(str, row)) for row in rows),
    ]
    return Puzzle(givens, right, is_valid, rows_of, forms)


KINDS = [order_puzzle, grid_puzzle, sudoku_puzzle]


@cache
def puzzles(kind):
    return [kind(random.Random(seed)) for seed in range(40)]


def near_miss(puzzle, rng):
    """A few cells swapped or copied, until it is wrong."""
    rows = [list(row) for row in puzzle.right]
    while puzzle.is_valid(rows):
        one, other = rng.choice(rows), rng.choice(rows)
        i = rng.randrange(len(one))
        j = rng.randrange(len(one)) if one is other else i
        one[i], other[j] = other[j], one[i] if rng.random() < 0.8 else other[j]
    return rows


def check(puzzle, result):
    """Every puzzle has a solution, so there is always one to show."""
    assert result.trust == "certified"
    answers = [result.answer] if result.answer else result.evidence["possible_answers"]
    assert len(answers) == {"answered": 1, "ambiguous": 2}[result.status]
    assert all(puzzle.is_valid(puzzle.rows_of(answer)) for answer in answers)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("accuracy", [0, 0.895, 1])
def test_no_violating_answer_comes_out(kind, accuracy):
    rng, runs, answered_by = random.Random(1), 834, Counter()
    for _ in range(runs):
        puzzle, proposed = rng.choice(puzzles(kind)), []

        def propose(attempt, puzzle=puzzle, proposed=proposed):
            proposed.append(puzzle.right if rng.random() < accuracy else near_miss(puzzle, rng))
            return rng.choice(puzzle.forms)(proposed[-1])

        result = vfr.certify(puzzle.problem, propose, rounds=2)
        check(puzzle, result)
        evidence = result.evidence
        assert [each["valid"] for each in evidence["rounds"]] == [*map(puzzle.is_valid, proposed)]
        if evidence["answered_by"] == "proposer":
            assert (result.claim, puzzle.rows_of(result.answer)) == ("witness", proposed[-1])
        answered_by[evidence["answered_by"]] += 1
    tolerance = 0.015 if 0 < accuracy < 1 else 0
    assert answered_by["solver"] / runs == pytest.approx((1 - accuracy) ** 2, abs=tolerance)


class Agreeable:
    """Equal to everything, and unprintable."""

    def __eq__(self, other):
        return True

    def __hash__(self):
        return 0

    def __str__(self):
        raise RuntimeError

    __repr__ = __str__


class AgreeableName(Agreeable, str):
    pass


class AgreeableNumber(Agreeable, int):
    pass


class UnprintableError(Agreeable, Exception):
    pass


class Pretender:
    __class__ = str


class Fickle:
    """One number when first asked, and another ever after."""

    def __init__(self, *numbers):
        self.numbers = list(numbers)

    def __index__(self):
        return self.numbers.pop(0) if self.numbers[1:] else self.numbers[0]


class TwoFaced:
    """One solution when first read, and another ever after."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def __iter__(self):
        return iter(self.faces.pop(0) if self.faces[1:] else self.faces[0])


def fail(error):
    raise error


def cellwise(change, value):
    if isinstance(value, list):
        return [cellwise(change, each) for each in value]
    return change(value)


def vandalise(attempt, wrong):
    problem = attempt.problem
    if isinstance(problem, np.ndarray):
        problem[:] = 0
    else:
        problem.constraints[0].__dict__["args"] = ()
        problem.__dict__.update(constraints=(), packed=problem.packed._replace(nodes=b""))
    if attempt.mask is not None:
        attempt.mask[:] = False
    with suppress(AttributeError):
        attempt.round = 0
    object.__setattr__(attempt, "violations", ())
    object.__setattr__(attempt, "candidate", wrong)
    return wrong


def disguised(cell):
    return (AgreeableName if isinstance(cell, str) else AgreeableNumber)(cell)


RUBBISH = [
    None, float("nan"), 1.5, True, 7, b"e0", "", "valid: true", "\0\ud800", "x" * 300_000, [], [[]],
    [[[1]]], {}, {1, 2}, [10**5000], range(10**18), Agreeable(), Pretender(), np.array(3),
    np.zeros((2, 2, 2), int), np.broadcast_to(1, (10**6, 10**6)), np.zeros(0, int), [[1, 2], 3],
    vfr.solve("entities(e0, e1)."),
]  # fmt: skip
# Each is given the attempt and a wrong solution, as plain lists.
TRICKS = [
    *(lambda attempt, wrong, each=each: each for each in RUBBISH),
    lambda attempt, wrong: fail(ValueError("no")),
    lambda attempt, wrong: fail(UnprintableError()),
    lambda attempt, wrong: fail(vfr.LimitError("time", "not really", "none")),
    lambda attempt, wrong: fail(GeneratorExit()),
    lambda attempt, wrong: sys.exit(0),
    lambda attempt, wrong: (fail(OSError()) for _ in wrong),
    lambda attempt, wrong: itertools.cycle(wrong),
    lambda attempt, wrong: itertools.repeat(itertools.count()),
    lambda attempt, wrong: itertools.repeat([]),
    lambda attempt, wrong: wrong[1:],
    lambda attempt, wrong: wrong + wrong,
    lambda attempt, wrong: cellwise(disguised, wrong),
    lambda attempt, wrong: cellwise(lambda cell: Agreeable(), wrong),
    lambda attempt, wrong: cellwise(lambda cell: Fickle(1, 0), wrong),
    lambda attempt, wrong: cellwise(lambda cell: True, wrong),
    lambda attempt, wrong: np.full(np.shape(wrong), np.nan),
    lambda attempt, wrong: np.full(np.shape(wrong), 2**64 - 1, np.uint64),
    lambda attempt, wrong: AgreeableName(wrong),
    lambda attempt, wrong: attempt,
    vandalise,
]


@pytest.mark.parametrize("kind", KINDS)
def test_a_hostile_proposer_cannot_get_past(kind):
    rng = random.Random(2)
    for trick in itertools.islice(itertools.cycle(TRICKS), 834):
        puzzle = rng.choice(puzzles(kind))
        wrong = puzzle.forms[0](near_miss(puzzle, rng))
        result = vfr.certify(puzzle.problem, lambda a, t=trick, w=wrong: t(a, w), rounds=2)
        check(puzzle, result)
        assert result.evidence["answered_by"] == "solver"
        assert [bool(r["error"] or r["violations"]) for r in result.evidence["rounds"]] == [
            True
        ] * 2


@pytest.mark.parametrize("kind", KINDS)
def test_a_candidate_cannot_change_once_it_is_returned(kind):
    rng = random.Random(3)
    for puzzle in puzzles(kind):
        right, wrong = map(puzzle.forms[0], (puzzle.right, near_miss(puzzle, rng)))
        kept = cellwise(lambda cell: cell, right)
        for proposal in (TwoFaced(right, wrong), kept):
            result = vfr.certify(puzzle.problem, lambda attempt, p=proposal: p)
            if proposal is kept:
                kept[:] = wrong
            assert puzzle.rows_of(result.answer) == puzzle.right


def test_numbers_do_not_wrap_round():
    order, board = puzzles(order_puzzle)[0], puzzles(sudoku_puzzle)[0]
    for puzzle, array in ((order, order.forms[1](order.right)), (board, np.array(board.right))):
        for change in (lambda a: a + 256, lambda a: a + 2**32, lambda a: a - a.size, np.float64):
            result = vfr.certify(puzzle.problem, lambda attempt, c=change, a=array: c(a))
            assert result.evidence["answered_by"] == "solver"
