"""The only place that puts an answer or a trust into a result. It calls the verifier first."""

from functools import partial
from typing import Any

from vfr_fast._core.order import verify
from vfr_fast.certifying.answers import Outcome, read_off
from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.certifying.evidence import Evidence, doubts_of, gaps_of, names_of, of_conflict
from vfr_fast.certifying.refusals import unread
from vfr_fast.certifying.result import Case, Result
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program import Program
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded


def release(case: Case, problem: Grounded, findings: Findings, deadline: Deadline) -> Result:
    """Raises VerificationError if the solver was wrong, and LimitError at the deadline."""
    if problem.grounding is not None:
        check_grounding(problem.program, problem.grounding, deadline)
    for order in findings.orders:
        if verify(problem.packed, order) != []:
            raise VerificationError(f"the {findings.engine} engine gave an order that is not valid")

    if not findings.orders:
        result = Result("unsat", case, partial(of_conflict, problem, findings))
    else:
        outcome = read_off(problem, findings)
        evidence = partial(_of_outcome, problem.program, outcome, findings.engine)
        result = Result("answered" if outcome.answer else "ambiguous", case, evidence)
        if outcome.answer:
            result._answer = outcome.answer
            result._claim = outcome.claim
            result._order = partial(_order, problem.program, outcome.orders[0])

    reading = case.reading
    if reading is not None and gaps_of(reading):
        return unread(case, result)
    result._trust = "conditional" if reading is not None and doubts_of(reading) else "certified"
    return result


def _of_outcome(program: Program, outcome: Outcome, engine: str) -> Evidence:
    solutions = [names_of(program, order) for order in outcome.orders]
    return {"solutions": solutions, **outcome.details(), "engine": engine}


def _order(program: Program, order: bytes) -> Any:
    if program.arrays is None:
        return names_of(program, order)
    import numpy as np

    return np.frombuffer(order, np.int32)
