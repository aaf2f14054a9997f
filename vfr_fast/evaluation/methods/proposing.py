"""The proposer-verifier-solver loop, with the model as the proposer."""

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.methods.calling import prediction_of, reply_to
from vfr_fast.evaluation.methods.forms import order_rule
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.models import Reply
from vfr_fast.pipeline.proposing.attempt import Attempt
from vfr_fast.pipeline.proposing.loop import certify
from vfr_fast.program import Program


def pvs(question: Question, context: Context) -> Prediction:
    # `certify` forgives a proposer anything, but the runner must see what its model raises.
    breakdowns: list[BaseException] = []

    def proposer(attempt: Attempt) -> str:
        if breakdowns:
            return ""
        try:
            reply = _proposal(attempt, context)
        except LimitError:
            raise
        except BaseException as error:
            breakdowns.append(error)
            raise
        if reply.truncated:
            raise InvalidError("it was cut short")
        return reply.text

    result = certify(question.text, proposer, rounds=context.rounds, timeout=context.timeout)
    if breakdowns:
        raise breakdowns[0]
    if result.status == "invalid" and result.category in ("logic", "arithmetic", "algebra"):
        return Prediction(None, failure="unsupported_rule")
    if result.evidence["answered_by"] is None:
        return prediction_of(result)
    accepted = next((each["round"] for each in result.evidence["rounds"] if each["valid"]), 0)
    return prediction_of(result)._replace(accepted_round=accepted)


def _proposal(attempt: Attempt, context: Context) -> Reply:
    prompt, problem = f"{attempt.text}\n\n{attempt.feedback}", attempt.problem
    # A greedy model that repeats its candidate gets the same feedback, and would never get out.
    sample = attempt.round if attempt.round > 1 else None
    if isinstance(problem, Program) and not problem.groups:
        grammar = f"root ::= {order_rule(problem.entities)}\n"
        return reply_to(prompt, context, grammar, context.caps.answer, sample)
    return reply_to(prompt, context, None, context.caps.reasoning, sample)
