"""The only place that puts an answer or a trust into a result. It calls the verifier first."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from vfr_fast._core.order import verify
from vfr_fast.certifying.answers import Outcome
from vfr_fast.certifying.derivations import check_grounding
from vfr_fast.certifying.evidence import Evidence, doubts_of, gaps_of, of_conflict
from vfr_fast.certifying.refusals import unread
from vfr_fast.certifying.result import Case, Result
from vfr_fast.certifying.verdict import Verdict
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program import Program
from vfr_fast.program.derivation import Grounding
from vfr_fast.program.findings import Findings, Optimum
from vfr_fast.program.grounded import Grounded
from vfr_fast.program.maths import Calculation, Equations

if TYPE_CHECKING:
    from vfr_fast.program.solutions import Solutions
    from vfr_fast.program.sudoku import Sudoku, SudokuFindings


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
    return _trusted(case, result)


def release_guided(
    case: Case,
    problem: Grounded,
    findings: Findings,
    optimum: Optimum | None,
    predicate: Callable[[Any], object] | None,
    deadline: Deadline,
) -> Result:
    """As `release`, where only orders of least penalty count, or those that a predicate accepts."""
    from vfr_fast.certifying import optima

    result = release(case, problem, findings, deadline)
    if result.trust is None:
        return result
    more: Evidence = {}
    if predicate is not None:
        for order in findings.orders:
            optima.check_predicate(predicate, order)
        result._trust, more["doubts"] = "conditional", [optima.PREDICATE_DOUBT]
    if optimum is not None:
        penalties = optima.penalties_of(problem, findings.orders)
        optima.check_optimum(penalties, optimum)
        if result.claim is not None:
            result._claim = "optimal" if optimum.complete else "best_found"
        elif not optimum.complete:  # Options that one order leaves open are not shown ambiguous.
            raise deadline.error()
        shown = penalties[findings.orders.index(Outcome(problem, findings).solution)]
        more |= optima.penalty_evidence(problem, shown) | {"lower_bound": optimum.lower_bound}
    # One order cannot show that an option must or cannot hold.
    unproven = {"options"} if result.claim == "best_found" else set()
    evidence = result._evidence
    result._evidence = lambda: {k: v for k, v in (evidence() | more).items() if k not in unproven}
    return result


def release_proposal(case: Case, problem: Grounded, order: bytes, deadline: Deadline) -> Result:
    """Someone else's solution. No other was looked for, so it is a witness and no more."""
    question = problem.program.question
    if problem.contradiction or (question is not None and question.kind != "order"):
        raise VerificationError("one solution cannot answer this problem")
    result = release(case, problem, Findings([order], "proposer"), deadline)
    if result.claim is not None:
        result._claim = "witness"
    return result


def release_calculation(
    case: Case, calculation: Calculation, value: Fraction, deadline: Deadline
) -> Result:
    from vfr_fast.certifying.maths import judge_calculation

    return _released(case, judge_calculation(calculation, value, deadline))


def release_solutions(
    case: Case, equations: Equations, solutions: Solutions, text: str, deadline: Deadline
) -> Result:
    from vfr_fast.certifying.maths import judge_solutions

    return _released(case, judge_solutions(equations, solutions, text, deadline))


def release_proof(case: Case, program: Program, grounding: Grounding, deadline: Deadline) -> Result:
    from vfr_fast.certifying.proofs import judge_derivation, rests_on_absence

    check_grounding(program, grounding, deadline)
    verdict, reading = judge_derivation(program, grounding, deadline), case.reading
    if reading is not None and reading.doubts_of_absence and rests_on_absence(verdict):
        case.reading = replace(reading, doubts=reading.doubts + reading.doubts_of_absence)
    return _released(case, verdict)


def release_sudoku(case: Case, sudoku: Sudoku, findings: SudokuFindings) -> Result:
    from vfr_fast.certifying.sudoku import judge_sudoku

    question = case.reading.board_question if case.reading else None
    return _released(case, judge_sudoku(sudoku, findings, question))


def release_sudoku_witness(case: Case, sudoku: Sudoku, grid: bytes) -> Result:
    """One solution, with no search for another."""
    from vfr_fast.certifying.sudoku import judge_witness

    return _released(case, judge_witness(sudoku, grid))


def release_unverified(case: Case, answer: str, evidence: Evidence) -> Result:
    """A model's own answer to a word problem. Nothing can check it, so it has no claim."""
    result = Result("answered", case, lambda: evidence)
    result._answer = lambda: answer
    result._trust = "unverified"
    return result


def _released(case: Case, verdict: Verdict) -> Result:
    result = Result(verdict.status, case, verdict.evidence)
    result._answer = lambda: verdict.answer
    result._claim = verdict.claim
    return _trusted(case, result)


def _trusted(case: Case, result: Result) -> Result:
    reading = case.reading
    if reading is not None and gaps_of(reading):
        return unread(case, result)
    result._trust = "conditional" if reading is not None and doubts_of(reading) else "certified"
    return result
