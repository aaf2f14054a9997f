"""Reads a question's answer off verified orders, with no help from the solver."""

from collections.abc import Callable
from typing import Any

from vfr_fast._core.order import listed, verify
from vfr_fast.certifying.evidence import Evidence
from vfr_fast.certifying.grids import grid_text, rows_in
from vfr_fast.certifying.result import Claim
from vfr_fast.program import Constraint, Program, Question
from vfr_fast.program.findings import Findings
from vfr_fast.program.grounded import Grounded

_QUALIFYING = {"must": ("must",), "could": ("must", "could"), "cannot": ("cannot",)}


class Outcome:
    """There is an answer if there is a `claim`. The rest is written out only on request."""

    __slots__ = ("_findings", "_labels", "_problem", "_shown", "_verdicts", "claim")

    def __init__(self, problem: Grounded, findings: Findings) -> None:
        self._problem, self._findings = problem, findings
        self._shown = findings.orders  # One order for each answer.
        self._verdicts: dict[str, str] | None = None
        self.claim: Claim | None
        question = problem.program.question
        if question is None:
            self.claim = "witness"
        elif question.options:
            self._choose(question)
        else:
            if len(self._shown) > 1 and question.kind != "order":
                self._shown = list({self._answer_in(each): each for each in self._shown}.values())
            self.claim = "entailed" if len(self._shown) == 1 else None

    @property
    def solution(self) -> bytes:
        """The first that the evidence shows."""
        return self._shown[0]

    def answer(self) -> str:
        return self._labels[0] if self._verdicts else self._answer_in(self._shown[0])

    def order(self) -> Any:
        program = self._problem.program
        if program.groups:
            return rows_in(program, self._shown[0])
        if program.arrays is None:
            return listed(self._shown[0], program.entities, False)
        import numpy as np

        return np.frombuffer(self._shown[0], np.int32)

    def evidence(self) -> Evidence:
        program = self._problem.program
        solutions = [
            rows_in(program, each) if program.groups else listed(each, program.entities, False)
            for each in self._shown[:2]
        ]
        evidence: Evidence = {"solutions": solutions}
        if self._verdicts:
            evidence["options"] = self._verdicts
        if self.claim is None:
            answers = self._labels if self._verdicts else [*map(self._answer_in, self._shown)]
            evidence["possible_answers"] = sorted(answers, key=_numbers_by_value)
            evidence["possible_answers_complete"] = self._findings.exhaustive
        return evidence | {"engine": self._findings.engine}

    def _answer_in(self, order: bytes) -> str:
        program = self._problem.program
        question, names = program.question, program.entities
        if question is not None and question.constraint is not None:
            return "yes" if self._test(question.constraint)(order) else "no"
        if program.groups:
            return _answer_in_grid(program, order)
        entities = listed(order, names, question is not None and question.reverse)
        if question is None or question.kind == "order":
            return " > ".join(entities if names else map(str, entities))
        if question.position is not None:
            return str(entities[question.position - 1])
        return str([*map(str, entities)].index(str(question.entity)) + 1)

    def _test(self, constraint: Constraint) -> Callable[[bytes], bool]:
        alone = self._problem.packed._replace(nodes=self._problem.packer().nodes([constraint]))
        return lambda order: verify(alone, order) == []

    def _choose(self, question: Question) -> None:
        orders = self._findings.orders
        verdicts = self._verdicts = {}
        shown = {}  # For each option, an order in which it holds, then one in which it does not.
        for option in question.options:
            if option.constraint is None:
                verdicts[option.label], shown[option.label] = "undetermined", orders
                continue
            holds = self._test(option.constraint)
            by_truth = {holds(order): order for order in orders}
            verdict = "could" if len(by_truth) == 2 else "must" if True in by_truth else "cannot"
            verdicts[option.label] = verdict
            shown[option.label] = [by_truth[truth] for truth in (True, False) if truth in by_truth]

        def having(*wanted: str) -> list[str]:
            return [label for label, verdict in verdicts.items() if verdict in wanted]

        qualifying, unsettled = having(*_QUALIFYING[question.kind]), having("could")
        if question.kind == "must" and not qualifying and unsettled:
            qualifying = having("undetermined")
        self._labels = qualifying or unsettled
        if len(qualifying) == 1:
            self.claim = "witness" if question.kind == "could" else "entailed"
            self._shown = shown[qualifying[0]][:1]
        else:
            self.claim = None
            self._shown = shown[unsettled[0]] if unsettled else orders[:1]


def _answer_in_grid(program: Program, solution: bytes) -> str:
    question, rows = program.question, rows_in(program, solution)
    if question is not None and question.reverse:
        rows.reverse()
    if question is None or question.kind == "order":
        return grid_text(rows)
    place = question.position
    if place is None:
        entity = program.entities.index(str(question.entity))
        place = [row[entity // program.width] for row in rows].index(program.labels[entity]) + 1
    return str(place) if question.kind == "where" else rows[place - 1][program.column(question)]


def _numbers_by_value(answer: str) -> tuple[int, str]:
    return len(answer) if answer.isdecimal() else 0, answer
