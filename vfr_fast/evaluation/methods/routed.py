"""The product itself, as `vfr ask` runs it."""

from vfr_fast.evaluation.methods.calling import prediction_of
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.pipeline.engine import Engine


def rules(question: Question, context: Context) -> Prediction:
    engine = Engine(reader="rules", timeout=context.timeout)
    return _asked(engine, question)


def auto(question: Question, context: Context) -> Prediction:
    """With no model it is `rules`: a pulled reader's calls would be neither stored nor counted."""
    if context.model is None:
        return rules(question, context)
    engine = Engine(context.model, timeout=context.timeout, max_tokens=context.caps.reasoning)
    return _asked(engine, question)


def _asked(engine: Engine, question: Question) -> Prediction:
    """`ambiguous` and `unsat` are verdicts, which may be the gold one or wrong but certified."""
    result = engine.ask(question.text, world=question.world)
    if result.status in ("ambiguous", "unsat"):
        return prediction_of(result)._replace(
            answer=result.status, trust=result.trust, failure=None
        )
    return prediction_of(result)
