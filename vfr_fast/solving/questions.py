"""Looks for the orders that settle a question: one for each answer that it could have."""

from functools import partial

from vfr_fast._core import order
from vfr_fast.limits import Deadline
from vfr_fast.program import Constraint, Question
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded
from vfr_fast.solving import nodes
from vfr_fast.solving.conflict import minimal_conflict
from vfr_fast.solving.solver import Solver

# Listing the possible answers takes a solve for each, and the verdict does not depend on it.
_MOST_ANSWERS_LISTED = 64
_FAILURES_FOR_EACH_ANSWER = 2_000


def explore(problem: Grounded, deadline: Deadline, solver: Solver | None = None) -> Findings:
    """`solver` stands in for the plain one. Raises LimitError."""
    if problem.contradiction:
        return Findings([], "chaining")
    question = problem.program.question
    solver = solver or Solver(problem, deadline)
    orders = solver.orders(problem.packed, question is not None)
    if not orders:
        conflict = partial(minimal_conflict, problem, deadline.pause())
        return Findings(orders, solver.engine, conflict=conflict)
    if question is None or len(orders) == 1:
        return Findings(orders, solver.engine)

    exhaustive = question.kind != "order"
    if question.kind in ("at", "where"):
        exhaustive = _explore_places(solver, question, orders)
    elif question.kind == "with":
        exhaustive = _explore_partners(solver, question, orders)
    elif question.kind != "order":
        asked = [question.constraint, *(option.constraint for option in question.options)]
        _explore_truths(solver, [each for each in asked if each is not None], orders)
    return Findings(orders, solver.engine, exhaustive)


def _first_of(solver: Solver, cases: list[bytes]) -> list[bytes]:
    for case in cases:
        if found := solver.orders(solver.assuming(case)):
            return found
    return []


def _explore_truths(solver: Solver, asked: list[Constraint], orders: list[bytes]) -> None:
    packed, packer = solver.problem.packed, solver.problem.packer()
    for constraint in asked:
        alone = packed._replace(nodes=packer.nodes([constraint]))
        seen = {not order.verify(alone, each) for each in orders}
        for truth in {True, False} - seen:
            orders += _first_of(solver, nodes.cases(alone.nodes, truth, packed.width))


def _explore_places(solver: Solver, question: Question, orders: list[bytes]) -> bool:
    """Adds to `orders`, and says whether they now show every possible answer."""
    problem = solver.problem
    width = problem.packed.width
    if question.position is not None:
        position = width + 1 - question.position if question.reverse else question.position
        members = _members(problem, question)
        entity = _entity_in(orders[0], members.start + position - 1)
        places = ((other, position) for other in members)
    else:
        entity = problem.packer().entity(question.entity, None)
        position = _position_of(entity, orders[0], width)
        places = ((entity, other) for other in range(1, width + 1))

    def is_at(entity: int, position: int, solution: bytes) -> bool:
        return _entity_in(solution, entity - entity % width + position - 1) == entity

    if is_at(entity, position, orders[1]):
        moved = _first_of(solver, nodes.elsewhere(entity, position, width))
        if not moved:
            return True
        orders += moved
    return width <= _MOST_ANSWERS_LISTED and all(
        any(is_at(other, place, each) for each in orders)
        or _try(solver, orders, nodes.within(other, place, place))
        for other, place in places
    )


def _explore_partners(solver: Solver, question: Question, orders: list[bytes]) -> bool:
    """As `_explore_places`, for the member of a group that shares an entity's position."""
    problem = solver.problem
    width, members = problem.packed.width, _members(problem, question)
    entity = problem.packer().entity(question.entity, None)

    def partner(solution: bytes) -> int:
        return _entity_in(solution, members.start + _position_of(entity, solution, width) - 1)

    if (first := partner(orders[0])) == partner(orders[1]):
        parted = _first_of(solver, nodes.cases(nodes.same(entity, first), False, width))
        if not parted:
            return True
        orders += parted
    return width <= _MOST_ANSWERS_LISTED and all(
        other in map(partner, orders) or _try(solver, orders, nodes.same(entity, other))
        for other in members
    )


def _try(solver: Solver, orders: list[bytes], constraint: bytes) -> bool:
    """Adds an order that meets the constraint, if any does. False if that was too hard to tell."""
    packed = solver.assuming(constraint)
    outcome, found, _ = solver.attempt(packed, False, _FAILURES_FOR_EACH_ANSWER)
    orders += found
    return outcome == "complete"


def _members(problem: Grounded, question: Question) -> range:
    """The entities of the group asked about, and so also its cells in a solution."""
    start = problem.program.column(question) * problem.packed.width
    return range(start, start + problem.packed.width)


def _entity_in(solution: bytes, cell: int) -> int:
    return memoryview(solution).cast("i")[cell]


def _position_of(entity: int, solution: bytes, width: int) -> int:
    return memoryview(solution).cast("i").tolist().index(entity) % width + 1
