"""The second method: a model reasons in its own words, and nothing checks it."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.limits import Deadline
from vfr_fast.models import LanguageModel, Token
from vfr_fast.reading.wordproblems.prompts import reasoning_prompt
from vfr_fast.reading.wordproblems.question import Problem
from vfr_fast.reading.wordproblems.repair import answer_in, stated_answer

_MATHS = re.compile(r"[-+*/\d]")


class Thought(NamedTuple):
    """`stated` is the answer in the model's words, and is empty if it named none."""

    reasoning: str
    stated: str
    answer: Fraction | str | None
    truncated: bool
    confidence: float | None


def think(problem: Problem, model: LanguageModel, max_tokens: int, deadline: Deadline) -> Thought:
    reply = model.complete(reasoning_prompt(problem.text), max_tokens=max_tokens, deadline=deadline)
    # The tokens of half an argument say nothing of where it would have ended.
    sureness = confidence(reply.tokens) if reply.tokens and not reply.truncated else None
    answer = answer_in(reply.text, problem)
    return Thought(reply.text.strip(), stated_answer(reply.text), answer, reply.truncated, sureness)


def confidence(tokens: Sequence[Token]) -> float:
    """The joint probability of the digits, the operators and the last line.

    The other tokens are left out because a choice between two wordings is no doubt of the answer.
    """
    last_line = "".join(token.text for token in tokens).rstrip().rfind("\n") + 1
    total, offset = 0.0, 0
    for text, log_probability in tokens:
        if offset >= last_line or _MATHS.search(text):
            total += log_probability
        offset += len(text)
    return math.exp(total)
