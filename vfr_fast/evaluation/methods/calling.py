"""What the methods share: calling the model, and turning a Result into a Prediction."""

from zlib import crc32

from vfr_fast.certifying import Result
from vfr_fast.errors import ModelError
from vfr_fast.evaluation.records import Context, Failure, Prediction
from vfr_fast.limits import MODEL_TIME_FACTOR, Deadline
from vfr_fast.models import LanguageModel, Message, Reply

TEMPERATURE = 0.7

_FAILURES: dict[str, Failure] = {
    "ambiguous": "missing_answer",
    "unsat": "unsatisfiable",
    "unread": "unsupported_rule",
    "invalid": "syntax",
    "limit": "limit",
}


def model_of(context: Context) -> LanguageModel:
    if context.model is None:
        raise ModelError("this method needs a model: name one with --model")
    return context.model


def model_deadline(context: Context) -> Deadline:
    return Deadline(context.timeout * MODEL_TIME_FACTOR)


def reply_to(
    prompt: str, context: Context, grammar: str | None, cap: int, sample: int | None = None
) -> Reply:
    """The greedy reply or, given its number, a sample that the run's seed fixes."""
    # The prompt is in the seed, or every problem would be sampled with the same noise.
    seed = crc32(f"{context.seed} {sample} {prompt}".encode(errors="replace")) >> 1
    return model_of(context).complete(
        [Message("user", prompt)],
        max_tokens=cap,
        deadline=model_deadline(context),
        grammar=grammar,
        temperature=0.0 if sample is None else TEMPERATURE,
        seed=0 if sample is None else seed,
    )


def prediction_of(result: Result) -> Prediction:
    return Prediction(
        result.answer,
        result.trust if result.answer is not None else None,
        _FAILURES.get(result.status),
        result.program,
        len(result.evidence.get("repairs", ())),
    )
