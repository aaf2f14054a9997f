"""The results that hold no verdict on the problem: `unread`, `invalid` and `limit`."""

from vfr_fast.certifying.evidence import Evidence, gaps_of
from vfr_fast.certifying.result import Case, Result
from vfr_fast.errors import InvalidError, LimitError


def refusal(error: InvalidError | LimitError, case: Case | None = None) -> Result:
    case = case or Case()
    if isinstance(error, LimitError):
        limit = {"name": error.limit, "message": error.message, "remedy": error.remedy}
        return Result("limit", case, lambda: {"limit": limit})
    fault = {key: getattr(error, key) for key in ("message", "line", "column", "suggestion")}
    return Result("invalid", case, lambda: {"error": fault})


def unread(case: Case, rest: Result | None = None) -> Result:
    """`rest` is what the sentences that were understood give."""

    def evidence() -> Evidence:
        found: Evidence = {"unread": gaps_of(case.reading) if case.reading else []}
        if rest is not None and case.program is not None and case.program.question is not None:
            found["partial"] = {"status": rest.status, "answer": rest.answer}
        return found

    return Result("unread", case, evidence)


def withheld(case: Case, result: Result) -> Result:
    """Stands in for a result whose trust is lower than the caller accepts."""
    held = {"status": result.status, "answer": result.answer, "trust": result.trust}
    return Result("unread", case, lambda: {"withheld": held})
