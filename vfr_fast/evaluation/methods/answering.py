"""The baselines, in which the model gives the answer and nothing checks it."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb

from vfr_fast.evaluation.methods.calling import reply_to
from vfr_fast.evaluation.methods.forms import CHARACTER, form_of
from vfr_fast.evaluation.records import Context, Prediction, Question
from vfr_fast.evaluation.texts import bare_name
from vfr_fast.models import Reply
from vfr_fast.models.grammar import literal
from vfr_fast.reading.replies.answers import numbers, truth

SAMPLES = 5
CONFIDENCE = 0.95

_DIRECT = 'Reply in JSON. "final_answer" is {form}. "reasoning" is one short sentence.'
_STEPWISE = (
    'Reply in JSON. In "reasoning", work it out in a few very short steps, without repeating the '
    'problem. Then "final_answer" is {form}.'
)
# It follows the answer and cannot change it, so it must not use up the cap.
_AFTERTHOUGHT = r'[^"\\.\x00-\x1F]{0,80} "."?'
_FINAL_ANSWER = re.compile(r'"final_answer"\s*:\s*')


def direct(question: Question, context: Context) -> Prediction:
    form = form_of(question)
    prompt = f"{question.text}\n\n{_DIRECT.format(form=form.words)}"
    grammar = _object_grammar(final_answer=form.rule, reasoning=_AFTERTHOUGHT)
    return _read(reply_to(prompt, context, grammar, context.caps.answer))


def cot(question: Question, context: Context) -> Prediction:
    prompt, grammar = _stepwise(question)
    return _read(reply_to(prompt, context, grammar, context.caps.answer))


def self_consistency(question: Question, context: Context) -> Prediction:
    return _majority(list(_samples(question, context)))


def adaptive(question: Question, context: Context) -> Prediction:
    drawn = []
    for sample in _samples(question, context):
        drawn.append(sample)
        leader, runner_up, *_ = *sorted(_votes(drawn).values(), reverse=True), 0, 0
        if chance_of_leading(leader, runner_up) >= CONFIDENCE:
            break
    return _majority(drawn)


def chance_of_leading(leader: int, runner_up: int) -> float:
    """P(p > 1/2) for p ~ Beta(leader + 1, runner_up + 1), which is a binomial sum."""
    trials = leader + runner_up + 1
    return sum(comb(trials, k) for k in range(leader + 1)) / (1 << trials)


def _stepwise(question: Question) -> tuple[str, str]:
    form = form_of(question)
    prompt = f"{question.text}\n\n{_STEPWISE.format(form=form.words)}"
    return prompt, _object_grammar(reasoning=f"{CHARACTER}+", final_answer=form.rule)


def _samples(question: Question, context: Context) -> Iterator[Prediction]:
    prompt, grammar = _stepwise(question)
    for sample in range(SAMPLES):
        yield _read(reply_to(prompt, context, grammar, context.caps.answer, sample))


def _object_grammar(**fields: str) -> str:
    """A JSON object of strings, in the order given."""
    members = (literal(f'"{name}": "') + f' ({rule}) "\\""' for name, rule in fields.items())
    return 'root ::= "{" ' + ' ", " '.join(members) + ' "}"\n'


def _read(reply: Reply) -> Prediction:
    """Only the one field is parsed, as a server that ignores grammars may wrap the object."""
    if reply.truncated:
        return Prediction(None, failure="truncated")
    _, *rests = _FINAL_ANSWER.split(reply.text)
    try:
        value, _ = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode(rests[-1])
    except (IndexError, ValueError, RecursionError):
        return Prediction(None, failure="syntax")
    if not isinstance(value, str):
        return Prediction(None, failure="syntax")
    if not value.strip():
        return Prediction(None, failure="missing_answer")
    return Prediction(value.strip(), "unverified")


def _majority(samples: Sequence[Prediction]) -> Prediction:
    """A tie goes to the answer drawn first. A failed sample has no vote."""
    if votes := _votes(samples):
        ((winner, _),) = votes.most_common(1)
        return next(s for s in samples if s.answer is not None and _normalised(s.answer) == winner)
    ((commonest, _),) = Counter(sample.failure for sample in samples).most_common(1)
    return Prediction(None, failure=commonest)


def _votes(samples: Sequence[Prediction]) -> Counter[str]:
    return Counter(_normalised(sample.answer) for sample in samples if sample.answer is not None)


def _normalised(answer: str) -> str:
    return numbers(answer) or truth(answer) or " > ".join(map(bare_name, answer.split(">")))
