"""What a check concludes from a solver's work."""

from collections.abc import Callable
from typing import NamedTuple

from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.result import Claim, Status


class Verdict(NamedTuple):
    """It has an `answer` and a `claim` only if `answered`."""

    status: Status
    evidence: Callable[[], Evidence]
    answer: str | None = None
    claim: Claim | None = None
