"""The proposer-verifier-solver loop."""

from collections.abc import Callable
from typing import Any

from vfr_fast.arguments import whole_number
from vfr_fast.certifying import Case, Result, refusal
from vfr_fast.certifying.evidence import Evidence, gaps_of
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import DEFAULT_TIMEOUT, Deadline
from vfr_fast.pipeline.programs import answer
from vfr_fast.pipeline.proposing.attempt import Attempt, attempt_at
from vfr_fast.pipeline.proposing.posing import pose, subject_of
from vfr_fast.pipeline.proposing.snapshot import Cells, described, snapshot
from vfr_fast.pipeline.proposing.subject import Checked, Subject

Proposer = Callable[[Attempt], object]


def certify(
    problem: Any, proposer: Proposer, *, rounds: int = 3, timeout: float = DEFAULT_TIMEOUT
) -> Result:
    """Asks `proposer` for a solution up to `rounds` times, and then has the solver find one.

    `problem` is an order, a grid or a Sudoku: a Program, its text, English, or a board's array.
    Whatever the proposer does, only a solution that passed the verifier comes out. Its own time
    does not count towards `timeout`. Ill-formed input gives `invalid`, and a limit `limit`.
    """
    rounds = whole_number("rounds", rounds, 0)
    if not callable(proposer):
        raise InvalidError(f"a proposer is a callable, not a {type(proposer).__name__}")
    case, deadline = Case(), Deadline(timeout)
    record = case.loop = {"rounds": [], "answered_by": None}
    try:
        posed = pose(case, problem, deadline)
        if case.reading is not None and gaps_of(case.reading):
            return answer(case, case.reading, deadline)
        subject = subject_of(case, posed, deadline)
        if subject is None:
            message = f"a proposer solves orders, grids and Sudoku, but this is {case.category}"
            raise InvalidError(message, suggestion="check an answer to it with vfr verify")
        return _run(subject, proposer, rounds, deadline, record)
    except (InvalidError, LimitError) as error:
        return refusal(error, case)


def _run(
    subject: Subject, proposer: Proposer, rounds: int, deadline: Deadline, record: Evidence
) -> Result:
    last: Checked | None = None
    error: str | None = None
    answered_by = "solver"
    for number in range(1, rounds + 1):
        deadline.remaining()
        resume = deadline.pause()
        try:
            checked = subject.check(
                _ask(proposer, attempt_at(subject, number, last, error), subject)
            )
        except InvalidError as fault:
            error = fault.message
            record["rounds"].append(_round(number, None, error))
            continue
        finally:
            deadline = resume()
        record["rounds"].append(_round(number, checked, None))
        last, error = checked, None
        if not checked.violations:
            if not subject.asks_more:
                result = subject.accept(checked.cells, deadline)
                record["answered_by"] = "proposer"
                return result
            answered_by = "both"
            break
    result = subject.solve(last.cells if last else None, deadline)
    record["answered_by"] = answered_by
    return result


def _ask(proposer: Proposer, attempt: Attempt, subject: Subject) -> str | Cells:
    """The only place where the proposer's code runs. Its failure is an InvalidError of ours."""
    try:
        return snapshot(proposer(attempt), subject.size)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise InvalidError(described(error)) from None


def _round(number: int, checked: Checked | None, error: str | None) -> Evidence:
    candidate, violations = (checked.candidate, checked.violations) if checked else (None, ())
    return {
        "round": number,
        "valid": checked is not None and not violations,
        "candidate": candidate and [list(c) if isinstance(c, tuple) else c for c in candidate],
        "violations": [violation._asdict() for violation in violations],
        "error": error,
    }
