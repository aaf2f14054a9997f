"""Answers a word problem by a model's calculation or, failing that, by its reasoning."""

from vfr_fast.certifying import Case, Result
from vfr_fast.certifying.maths.numerals import rational_text
from vfr_fast.certifying.refusals import unread
from vfr_fast.certifying.release import release_calculation, release_unverified
from vfr_fast.errors import InvalidError
from vfr_fast.limits import Deadline
from vfr_fast.models import LanguageModel
from vfr_fast.reading.wordproblems.account import account, calculation_of, unanswered
from vfr_fast.reading.wordproblems.question import Problem, pose
from vfr_fast.reading.wordproblems.reasoning import think
from vfr_fast.reading.wordproblems.steps import RejectedError, write_calculation
from vfr_fast.solving.maths import evaluate


def answer_word_problem(
    case: Case, text: str, model: LanguageModel, max_tokens: int, deadline: Deadline
) -> Result:
    """`max_tokens` bounds the reasoning. Raises LimitError at the deadline or the context's end."""
    case.category, case.program, case.reading = "word", None, None
    problem = pose(text)
    if problem.question is None:
        return _unread(case, problem, "no question was found")
    try:
        return by_calculation(case, problem, model, deadline)
    except RejectedError as reason:
        return by_reasoning(case, problem, model, max_tokens, deadline, str(reason))


def by_calculation(
    case: Case, problem: Problem, model: LanguageModel, deadline: Deadline
) -> Result:
    """A `conditional` answer. Raises RejectedError if the model's calculation will not do."""
    working = write_calculation(problem, model, deadline)
    try:
        values = [evaluate(step.expression, deadline) for step in working.steps]
    except InvalidError as error:
        raise RejectedError(error.message) from error
    if values[-1] < 0:
        # In a story, this is more often a slip than a debt or a frost.
        raise RejectedError("the calculation gives a negative amount")
    if problem.options and sum(option.value == values[-1] for option in problem.options) != 1:
        raise RejectedError("the calculation does not single out an option")
    case.reading = account(problem, working, [rational_text(value, True) for value in values])
    return release_calculation(case, calculation_of(problem, working), values[-1], deadline)


def by_reasoning(
    case: Case,
    problem: Problem,
    model: LanguageModel,
    max_tokens: int,
    deadline: Deadline,
    why: str | None = None,
) -> Result:
    """An `unverified` answer, or `unread`. `why` says what was wrong with the calculation."""
    thought = think(problem, model, max_tokens, deadline)
    if thought.answer is None:
        cut = f" in {max_tokens} tokens; raise --max-tokens" if thought.truncated else ""
        return _unread(case, problem, f"the model gave no answer{cut}")
    answer = (
        thought.answer if isinstance(thought.answer, str) else rational_text(thought.answer, True)
    )
    evidence = {
        "reasoning": thought.reasoning,
        "truncated": thought.truncated,
        "repaired": answer != thought.stated,
        "confidence": thought.confidence,
        "no_calculation": why,
    }
    return release_unverified(case, answer, evidence)


def _unread(case: Case, problem: Problem, note: str) -> Result:
    case.reading = unanswered(problem, note)
    return unread(case)
