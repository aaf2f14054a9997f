"""Reads by key words the questions and options that the grammar could not parse.

Nothing here is certain, so whoever uses a guess records a doubt. It is imported only when needed.
"""

from vfr_fast.reading.ordering.guessing.claims import asks_for_verdict, guess_claim
from vfr_fast.reading.ordering.guessing.options import guess_option
from vfr_fast.reading.ordering.guessing.questions import guess_direction, guess_question
from vfr_fast.reading.ordering.guessing.wording import Wording

__all__ = [
    "Wording",
    "asks_for_verdict",
    "guess_claim",
    "guess_direction",
    "guess_option",
    "guess_question",
]
