"""Checks the solutions of equations, and says what they come to."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from vfr_fast._core.linear_check import confirms
from vfr_fast.certifying.evidence import Evidence, Quoter
from vfr_fast.certifying.maths.choices import chosen
from vfr_fast.certifying.maths.evaluator import value_of
from vfr_fast.certifying.maths.linear import check_sums
from vfr_fast.certifying.maths.numerals import rational_text
from vfr_fast.certifying.verdict import Verdict
from vfr_fast.errors import LimitError, VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import OPERATORS, Bound, Choice, Equation, Equations, Selection
from vfr_fast.program.maths_text import expression_text
from vfr_fast.program.solutions import Number, Point, Rational, Root, Solutions

_Answer = tuple[Number, ...]  # a value for each thing asked


def judge_solutions(
    problem: Equations, solutions: Solutions, text: str, deadline: Deadline
) -> Verdict:
    points, fixing = solutions.points, solutions.fixing
    if (
        len(points) == 1
        and fixing
        and not problem.selection
        and confirms(problem.equations, problem.wanted, points[0], fixing)
    ):
        return _answered(problem, solutions, [points[0].wanted], True)
    for point in points:
        _check_point(problem, point, deadline)
    answers = _in_order(points)
    if not solutions.complete:
        if problem.selection:
            message = "a restriction is applied only to finitely many solutions"
            raise LimitError("size", message, "leave it out")
        if len(answers) < 2:
            raise VerificationError("the solutions that should disagree do not")
        return Verdict("ambiguous", partial(_of_many, problem, solutions, answers))
    checked = _check_completeness(problem, solutions, deadline)
    totalled = problem.selection and problem.selection.pick in ("sum", "product")
    if not points and not totalled:
        return Verdict("unsat", partial(_of_conflict, problem, solutions, text, checked))
    if problem.selection:
        return _selected(problem, problem.selection, solutions, text, checked)
    return _answered(problem, solutions, answers, checked)


def _selected(
    problem: Equations, selection: Selection, solutions: Solutions, text: str, checked: bool
) -> Verdict:
    from vfr_fast.certifying.maths.selecting import picked, within

    bounds, pick = selection
    points = tuple(
        point for point in solutions.points if all(within(point.wanted[0], b) for b in bounds)
    )
    if bounds and not points:
        return Verdict("unsat", partial(_of_bounds, problem, bounds, solutions, text, checked))
    answers = _in_order(points)
    if pick:
        answers = [(picked(problem, pick, [root for (root,) in answers]),)]
    verdict = _answered(problem, solutions._replace(points=points), answers, checked)
    return verdict._replace(claim="derived") if pick and verdict.claim else verdict


def _answered(
    problem: Equations, solutions: Solutions, answers: list[_Answer], checked: bool
) -> Verdict:
    evidence = partial(_of_answer, problem, solutions, checked)
    if len(answers) == 1:
        verdict = Verdict("answered", evidence, _answer_text(problem, answers[0]), "entailed")
    else:
        separator = ", " if len(problem.wanted) == 1 else "; "
        texts = [_answer_text(problem, answer) for answer in answers]
        verdict = Verdict("answered", evidence, separator.join(texts), "derived")
    if problem.choices:
        return chosen(verdict, problem.choices, partial(_judge_choice, answers))
    return verdict


def _check_point(problem: Equations, point: Point, deadline: Deadline) -> None:
    if len(point.wanted) != len(problem.wanted):
        raise VerificationError("a solution does not give all that is asked")
    if point.extension is not None:
        from vfr_fast.certifying.maths.algebraic import check_extension

        check_extension(problem, point, point.extension, deadline)
        return
    values = point.values
    if Root in map(type, values.values()):
        raise VerificationError("an irrational solution came with no way to substitute it")
    for left, right, _ in problem.equations:
        if value_of(left + right + ("-",), values, deadline) != 0:
            raise VerificationError("a solution does not satisfy the equations")
    for expression, number in zip(problem.wanted, point.wanted, strict=True):
        if value_of(expression, values, deadline) != number:
            raise VerificationError("a solution does not give the values that it should")


def _check_completeness(problem: Equations, solutions: Solutions, deadline: Deadline) -> bool:
    """Whether it could be checked that there is no other answer."""
    unknowns = _unknowns(problem)
    if solutions.engine == "elimination":
        check_sums(problem, unknowns, solutions, deadline)
        return True
    if len(unknowns) != 1:
        return False

    from vfr_fast.certifying.maths.algebraic import check_count

    return check_count(problem, unknowns.pop(), solutions.points, deadline)


def _unknowns(problem: Equations) -> set[str]:
    parts = [*problem.wanted, *(left + right for left, right, _ in problem.equations)]
    return {item for part in parts for item in part if isinstance(item, str)} - OPERATORS.keys()


def _ends(number: Number) -> tuple[Rational, Rational]:
    return (number.low, number.high) if isinstance(number, Root) else (number, number)


def _in_order(points: tuple[Point, ...]) -> list[_Answer]:
    """The distinct answers, once it is sure that numbers with different records differ."""
    numbers = {number for point in points for number in (*point.wanted, *point.values.values())}
    if any(a[1] >= b[0] for a, b in pairwise(sorted(map(_ends, numbers)))):
        raise VerificationError("two numbers among the solutions cannot be told apart")
    return sorted({point.wanted for point in points}, key=lambda answer: [*map(_ends, answer)])


def _judge_choice(answers: list[_Answer], choice: Choice) -> str:
    """An option that has only some of the answers could be meant, but is not the whole truth."""
    offered = {(value,) for value in choice.values} if len(answers[0]) == 1 else {choice.values}
    if offered == set(answers):
        return "must"
    return "could" if offered and offered < set(answers) else "cannot"


def _number_text(number: Number, decimal: bool) -> str:
    if not isinstance(number, Root):
        return rational_text(number, decimal)

    from vfr_fast.certifying.maths.radicals import root_text

    return root_text(number)


def _answer_text(problem: Equations, answer: _Answer) -> str:
    if len(answer) == 1:
        return _number_text(answer[0], problem.decimal)
    return ", ".join(
        f"{expression_text(expression)} = {_number_text(number, problem.decimal)}"
        for expression, number in zip(problem.wanted, answer, strict=True)
    )


def _of_points(problem: Equations, solutions: Solutions) -> Evidence:
    from vfr_fast.certifying.maths.radicals import approximation, root_text

    points = sorted(solutions.points, key=lambda point: [*map(_ends, point.wanted)])
    values = [
        {name: _number_text(number, problem.decimal) for name, number in point.values.items()}
        for point in points
    ]
    evidence: Evidence = {"engine": solutions.engine, "values": values}
    numbers = [number for point in points for number in (*point.wanted, *point.values.values())]
    if roots := [number for number in numbers if isinstance(number, Root)]:
        evidence["approximations"] = {root_text(root): approximation(root) for root in roots}
    return evidence


def _of_answer(problem: Equations, solutions: Solutions, checked: bool) -> Evidence:
    return _of_points(problem, solutions) | {"completeness_checked": checked}


def _of_many(problem: Equations, solutions: Solutions, answers: Iterable[_Answer]) -> Evidence:
    evidence = _of_points(problem, solutions)
    evidence["possible_answers"] = [_answer_text(problem, answer) for answer in answers]
    evidence["possible_answers_complete"] = False
    if problem.choices:
        evidence["options"] = {choice.label: "undetermined" for choice in problem.choices}
    return evidence


def _of_conflict(problem: Equations, solutions: Solutions, text: str, checked: bool) -> Evidence:
    if solutions.refuting is not None:
        indices, minimal = sorted(solutions.refuting), True
    elif solutions.conflict is not None:
        indices, minimal = solutions.conflict()
    else:
        indices, minimal = list(range(len(problem.equations))), False
    quoter = Quoter(text)
    return {
        "conflict": [_item(problem.equations[index], quoter) for index in indices],
        "conflict_minimal": minimal,
        "completeness_checked": checked,
        "engine": solutions.engine,
    }


def _of_bounds(
    problem: Equations, bounds: tuple[Bound, ...], solutions: Solutions, text: str, checked: bool
) -> Evidence:
    quoter = Quoter(text)
    conflict = [_item(equation, quoter) for equation in problem.equations] + [
        _item(Equation(problem.wanted[0], (bound.value,), bound.span), quoter, bound.comparison)
        for bound in bounds
    ]
    return {
        "conflict": conflict,
        "conflict_minimal": len(problem.equations) == len(bounds) == 1,
        "completeness_checked": checked,
        "engine": solutions.engine,
    }


def _item(equation: Equation, quoter: Quoter, sign: str = "=") -> Evidence:
    left, right, span = equation
    return quoter.written(f"{expression_text(left)} {sign} {expression_text(right)}", span)
