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
            orders += _first_of(solver, nodes.cases(alone.nodes, truth, packed.size))


def _explore_places(solver: Solver, question: Question, orders: list[bytes]) -> bool:
    """Adds to `orders`, and says whether they now show every possible answer."""
    size = solver.problem.packed.size
    if question.position is not None:
        position = size + 1 - question.position if question.reverse else question.position
        entity = _entity_at(orders[0], position)
        places = ((other, position) for other in range(size))
    else:
        entity = solver.problem.packer().entity(question.entity, None)
        position = memoryview(orders[0]).cast("i").tolist().index(entity) + 1
        places = ((entity, other) for other in range(1, size + 1))

    if _entity_at(orders[1], position) == entity:
        moved = _first_of(solver, nodes.elsewhere(entity, position, size))
        if not moved:
            return True
        orders += moved
    return size <= _MOST_ANSWERS_LISTED and all(_try(solver, orders, *place) for place in places)


def _try(solver: Solver, orders: list[bytes], entity: int, position: int) -> bool:
    """Adds an order with the entity there, if there is one. False if that was too hard to tell."""
    if any(_entity_at(each, position) == entity for each in orders):
        return True
    packed = solver.assuming(nodes.within(entity, position, position))
    outcome, found, _ = solver.attempt(packed, False, _FAILURES_FOR_EACH_ANSWER)
    orders += found
    return outcome == "complete"


def _entity_at(solution: bytes, position: int) -> int:
    return memoryview(solution).cast("i")[position - 1]
