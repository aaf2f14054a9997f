"""The product itself, as `vfr ask` runs it."""

from vfr_fast.evaluation.methods.calling import prediction_of
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.pipeline.engine import Engine


def rules(question: Question, context: Context) -> Prediction:
    engine = Engine(reader="rules", timeout=context.timeout)
    return prediction_of(engine.ask(question.text, world=question.world))


def auto(question: Question, context: Context) -> Prediction:
    """With no model it is `rules`: a pulled reader's calls would be neither stored nor counted."""
    if context.model is None:
        return rules(question, context)
    engine = Engine(context.model, timeout=context.timeout, max_tokens=context.caps.reasoning)
    return prediction_of(engine.ask(question.text, world=question.world))
