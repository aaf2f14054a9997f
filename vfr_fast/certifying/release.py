"""The only place that puts an answer or a trust into a result. It calls the verifier first."""

from functools import partial

from vfr_fast._core.order import verify
from vfr_fast.certifying.answers import Outcome
from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.certifying.evidence import doubts_of, gaps_of, of_conflict
from vfr_fast.certifying.refusals import unread
from vfr_fast.certifying.result import Case, Result
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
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
        outcome = Outcome(problem, findings)
        result = Result("answered" if outcome.claim else "ambiguous", case, outcome.evidence)
        if outcome.claim:
            result._answer = outcome.answer
            result._claim = outcome.claim
            result._order = outcome.order

    reading = case.reading
    if reading is not None and gaps_of(reading):
        return unread(case, result)
    result._trust = "conditional" if reading is not None and doubts_of(reading) else "certified"
    return result
