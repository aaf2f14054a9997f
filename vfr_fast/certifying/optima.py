"""Works out an order's penalty with the verifier, and checks a user's predicate on it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from vfr_fast._core.order import verify
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.errors import InvalidError, VerificationError
from vfr_fast.program import Preference
from vfr_fast.program.findings import Optimum
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.printer import constraint_text

PREDICATE_DOUBT = (
    "your predicate pruned the search, which is sound only if no prefix that it rejects "
    "can be completed to an order that you want"
)


class Penalty(NamedTuple):
    """The preferences that an order breaks, and the sum of their weights."""

    total: int
    broken: tuple[Preference, ...]


def penalties_of(problem: Grounded, solutions: list[bytes]) -> list[Penalty]:
    preferences = problem.program.preferences
    nodes = problem.packer().nodes(each.constraint for each in preferences)
    packed, penalties = problem.packed._replace(nodes=nodes), []
    for solution in solutions:
        numbers = verify(packed, solution)
        if numbers is None:
            raise VerificationError("only a permutation has a penalty")
        broken = tuple(preferences[number] for number in numbers)
        penalties.append(Penalty(sum(each.weight for each in broken), broken))
    return penalties


def penalty_of(problem: Grounded, solution: bytes) -> Penalty:
    return penalties_of(problem, [solution])[0]


def check_optimum(penalties: list[Penalty], optimum: Optimum) -> None:
    for total, _ in penalties:
        agrees = optimum.penalty in (total, None) and optimum.lower_bound <= total
        if not agrees or (optimum.complete and optimum.lower_bound != total):
            raise VerificationError("the optimiser and the verifier disagree on a penalty")


def penalty_evidence(problem: Grounded, penalty: Penalty) -> Evidence:
    broken = [
        {
            "statement": constraint_text(each.constraint),
            "weight": each.weight,
            "text": problem.program.quote(each.span),
        }
        for each in penalty.broken
    ]
    return {"penalty": penalty.total, "broken_preferences": broken}


def check_predicate(predicate: Callable[[Any], object], solution: bytes) -> None:
    """Runs the function as Python, so nothing rests on its compiled form."""
    import numpy as np

    # Compiled arithmetic is done in 64 bits, whatever the array holds.
    cells = np.frombuffer(solution, np.int32).astype(np.int64)
    cells.flags.writeable = False
    for length in range(1, len(cells) + 1):
        try:
            if predicate(cells[:length]):
                continue
            fault = "rejects"
        except Exception as error:
            fault = f"raises {error!r} on"
        shown = cells[:length].tolist()
        message = (
            f"run as Python, the predicate {fault} the prefix {shown}, which it accepted compiled"
        )
        raise InvalidError(message, suggestion="make it depend on nothing but the prefix")
