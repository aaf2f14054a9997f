"""What a proposer is told."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from vfr_fast.pipeline.proposing.subject import Candidate, Checked, Diagnostic, Subject

_MOST_FAULTS_TOLD = 20


@dataclass(frozen=True, slots=True)
class Attempt:
    """One round of `certify`, counted from 1. docs/proposers.md describes every field.

    `candidate` is the last one that could be read, and `violations` are its faults. `error` says
    why the round before gave no candidate, if it gave none.
    """

    round: int
    candidate: Candidate | None
    violations: tuple[Diagnostic, ...]
    error: str | None
    # Made on request and anew each time, so a proposer holds nothing that the loop relies on.
    _make: Callable[[str], Any] = field(repr=False, compare=False)

    @property
    def text(self) -> str:
        """The problem in the words it was given in, or else written out."""
        return str(self._make("text"))

    @property
    def problem(self) -> Any:
        """A copy of the Program, or of a Sudoku's givens as a square array."""
        return self._make("problem")

    @property
    def feedback(self) -> str:
        """For a language model: what was wrong, if anything yet, and the form to answer in."""
        return str(self._make("feedback"))

    @property
    def mask(self) -> NDArray[np.bool_] | None:
        """For an array proposer: true at each cell of `candidate` that is part of a violation."""
        import numpy as np

        return None if self.candidate is None else np.array(self._make("mask"), dtype=bool)


def attempt_at(subject: Subject, number: int, last: Checked | None, error: str | None) -> Attempt:
    makers: dict[str, Callable[[], Any]] = {
        "text": subject.text,
        "problem": subject.copy,
        "feedback": lambda: _feedback(subject, last, error),
        "mask": last.mask if last else list,
    }
    candidate, violations = (last.candidate, last.violations) if last else (None, ())
    return Attempt(number, candidate, violations, error, lambda name: makers[name]())


def diagnosis(violation: Diagnostic) -> str:
    """One line, in the problem's own words where they are known."""
    if violation.kind == "constraint" and violation.source:
        source = " ".join(violation.source.split())
        is_derived = ":-" in source and violation.constraint
        return f"{violation.message}, from {source}" if is_derived else f"breaks: {source}"
    return violation.message


def _feedback(subject: Subject, last: Checked | None, error: str | None) -> str:
    lines = []
    if last is not None:
        faults = list(dict.fromkeys(map(diagnosis, last.violations)))
        lines += [f"This {subject.noun} is not valid:", subject.written(last.candidate)]
        lines += [f"- {fault}" for fault in faults[:_MOST_FAULTS_TOLD]]
        if len(faults) > _MOST_FAULTS_TOLD:
            lines.append(f"- and {len(faults) - _MOST_FAULTS_TOLD:,} more")
    if error is not None:
        lines.append(f"The last reply could not be used: {error}.")
    return "\n".join([*lines, subject.form()])
