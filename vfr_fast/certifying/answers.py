"""Reads a question's answer off verified orders, with no help from the solver."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from vfr_fast._core.order import verify
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.result import Claim
from vfr_fast.program import Constraint, Program, Question
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded

_QUALIFYING = {"must": ("must",), "could": ("must", "could"), "cannot": ("cannot",)}


class Outcome(NamedTuple):
    """With an `answer`, `orders` is one that gives it; without, two that disagree, if any do."""

    answer: Callable[[], str] | None
    claim: Claim | None
    orders: list[bytes]
    details: Callable[[], Evidence] = dict


def read_off(problem: Grounded, findings: Findings) -> Outcome:
    program, orders = problem.program, findings.orders
    question = program.question
    if question is None:
        return Outcome(partial(_order_text, program, False, orders[0]), "witness", orders)
    if question.options:
        return _choose(problem, question, orders)
    answer_of: Callable[[bytes], str]
    if question.kind == "order":
        answer_of = partial(_order_text, program, question.reverse)
    elif question.constraint is not None:
        holds = _test(problem, question.constraint)
        answer_of = lambda order: "yes" if holds(order) else "no"  # noqa: E731
    else:
        answer_of = partial(_place_text, program, question)
    if len(orders) == 1:
        return Outcome(partial(answer_of, orders[0]), "entailed", orders)

    # Different orders are different answers to "order", and are long to write out.
    key: Callable[[bytes], object] = bytes if question.kind == "order" else answer_of
    distinct = list({key(order): order for order in orders}.values())
    if len(distinct) == 1:
        return Outcome(partial(answer_of, distinct[0]), "entailed", distinct)

    def details() -> Evidence:
        answers = sorted(map(answer_of, distinct), key=int if question.kind == "where" else str)
        return _possible(answers, findings.exhaustive)

    return Outcome(None, None, distinct[:2], details)


def _possible(answers: list[str], complete: bool) -> Evidence:
    return {"possible_answers": answers, "possible_answers_complete": complete}


def _order_text(program: Program, reverse: bool, order: bytes) -> str:
    indices = memoryview(order).cast("i")[:: -1 if reverse else 1]
    return " > ".join(map(str if program.arrays else program.entities.__getitem__, indices))


def _place_text(program: Program, question: Question, order: bytes) -> str:
    indices = memoryview(order).cast("i")[:: -1 if question.reverse else 1]
    if question.position is not None:
        return program.name(indices[question.position - 1])
    return str(indices.tolist().index(program.packer().entity(question.entity, None)) + 1)


def _test(problem: Grounded, constraint: Constraint) -> Callable[[bytes], bool]:
    alone = problem.packed._replace(nodes=problem.packer().nodes([constraint]))
    return lambda order: verify(alone, order) == []


def _choose(problem: Grounded, question: Question, orders: list[bytes]) -> Outcome:
    verdicts: dict[str, str] = {}
    shown: dict[str, list[bytes]] = {}  # an order in which the option holds, then one where not
    for option in question.options:
        if option.constraint is None:
            verdicts[option.label], shown[option.label] = "undetermined", orders
            continue
        holds = _test(problem, option.constraint)
        by_truth = {holds(order): order for order in orders}
        verdict = "could" if len(by_truth) == 2 else "must" if True in by_truth else "cannot"
        verdicts[option.label] = verdict
        shown[option.label] = [by_truth[truth] for truth in (True, False) if truth in by_truth]

    def having(*wanted: str) -> list[str]:
        return [label for label, verdict in verdicts.items() if verdict in wanted]

    qualifying, unsettled = having(*_QUALIFYING[question.kind]), having("could")
    if question.kind == "must" and not qualifying and unsettled:
        qualifying = having("undetermined")
    if len(qualifying) == 1:
        (label,) = qualifying
        claim: Claim = "witness" if question.kind == "could" else "entailed"
        return Outcome(lambda: label, claim, shown[label][:1], lambda: {"options": verdicts})
    details = {"options": verdicts} | _possible(qualifying or unsettled, True)
    return Outcome(None, None, shown[unsettled[0]] if unsettled else orders[:1], lambda: details)
