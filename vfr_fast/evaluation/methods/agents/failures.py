"""How a reply, a tool or a program fails."""

from vfr_fast.evaluation.records import Failure


class StepError(Exception):
    """An agent either shows the message to its model, or abstains with `failure`."""

    def __init__(self, failure: Failure, message: str) -> None:
        super().__init__(message)
        self.failure = failure
