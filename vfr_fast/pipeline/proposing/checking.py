"""Checks one answer, given as text, against a problem in any form."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.evidence import Evidence, doubts_of, gaps_of
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.pipeline.chain import World
from vfr_fast.pipeline.programs import answer, decide
from vfr_fast.pipeline.proposing.posing import pose, subject_of
from vfr_fast.pipeline.proposing.stated import form_of, judge
from vfr_fast.pipeline.proposing.subject import Diagnostic, Subject
from vfr_fast.reading.replies.answers import read_answer
from vfr_fast.reading.replies.marks import announced


class Report(NamedTuple):
    """`candidate` is what was checked and `another` a second valid one, both as text. `unique` is
    None for a candidate that is not valid, and if the search for another met a limit."""

    noun: str
    candidate: str
    violations: tuple[Diagnostic, ...]
    unique: bool | None = None
    another: str | None = None
    penalty: Evidence | None = None
    direction: str | None = None
    doubts: tuple[str, ...] = ()

    @property
    def trust(self) -> str:
        return "conditional" if self.doubts else "certified"


def check(problem: str, text: str, timeout: float, world: World | None) -> Report | Result:
    """A Result stands for a problem that is unread. Raises InvalidError or LimitError."""
    case, deadline = Case(), Deadline(timeout)
    posed = pose(case, problem, deadline, world)
    reading = case.reading

    def solve() -> Result:
        return answer(case, reading, deadline) if reading else decide(case, posed, deadline)

    if reading is not None and gaps_of(reading):
        return solve()
    if not text.strip():
        raise InvalidError("the candidate is empty")
    subject = subject_of(case, posed, deadline)
    question = case.program.question if case.program else None
    asks_of_board = reading is not None and reading.board_question is not None
    if subject is not None and not asks_of_board and (question is None or question.kind == "order"):
        return _of_solution(case, subject, text, deadline)
    return _of_answer(case, subject, text, cache(solve), deadline)


def _of_answer(
    case: Case, subject: Subject | None, text: str, solve: Callable[[], Result], deadline: Deadline
) -> Report | Result:
    form, wanted = form_of(case, solve)
    if (said := deadline.read(read_answer, text, form)) is not None:
        result = solve()
        if result.trust is None:
            return result
        judged = judge(case, result, said, form, deadline)
        return Report("answer", said, *judged, doubts=tuple(result.evidence.get("doubts", ())))
    if subject is None:
        raise InvalidError("the candidate gives no clear answer", suggestion=f"give {wanted}")
    hint = f"give {wanted}, or the whole {subject.noun}"
    try:
        # If the text says what its answer is, a solution elsewhere in it is not that.
        return _of_solution(case, subject, "\n\n".join(announced(text)) or text, deadline)
    except InvalidError as error:
        raise InvalidError(error.message, error.line, error.column, hint) from None


def _of_solution(case: Case, subject: Subject, text: str, deadline: Deadline) -> Report:
    deadline.remaining()
    checked = deadline.read(subject.check, text)
    found: dict[str, Any] = {"direction": subject.direction()}
    if case.reading is not None:
        found["doubts"] = tuple(doubts_of(case.reading))
    if not checked.violations:
        found["penalty"] = subject.penalty(checked.cells)
        try:
            another = subject.another(checked.cells, deadline)
            found |= {"unique": another is None, "another": another and subject.written(another)}
        except LimitError:
            pass
    return Report(subject.noun, subject.written(checked.candidate), checked.violations, **found)
