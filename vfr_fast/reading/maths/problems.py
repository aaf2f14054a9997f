"""What the clauses gathered, made into a calculation or a system of equations."""

from vfr_fast.program.maths import (
    OPERATORS,
    Calculation,
    Equation,
    Equations,
    Expression,
    Selection,
)
from vfr_fast.reading.maths.clauses import Clauses
from vfr_fast.reading.maths.cursor import NotReadError
from vfr_fast.reading.maths.nodes import apply
from vfr_fast.reading.maths.operators import NUMBER

_SHORTEST_QUESTION = 4  # tokens, as in "What is -3?"


def calculation(clauses: Clauses) -> Calculation:
    node = clauses.it
    asked_outright = clauses.ever_asked and clauses.at <= _SHORTEST_QUESTION
    if node is None or not (node.operands or asked_outright or clauses.form):
        raise NotReadError("there is nothing to work out")
    if clauses.rounding:
        node = apply("#round", node, clauses.rounding)
    return Calculation(node.postfix(), _is_decimal(clauses))


def system(clauses: Clauses, numbered: bool) -> Equations:
    equations = clauses.equations
    if not equations:
        raise NotReadError("there is no equation")
    if clauses.it is not None and not clauses.it.is_name:
        raise NotReadError("an expression is neither in an equation nor asked for")
    wanted = [node.postfix() for node in clauses.wanted]
    equations, wanted = _in_one_case(equations, wanted, clauses.doubts)
    names = _unknowns_of(equations)
    if NUMBER not in names:
        wanted = [each for each in wanted if each != (NUMBER,)]
    wanted = list(dict.fromkeys(wanted)) or [(name,) for name in sorted(names)]
    if missing := _unknowns(wanted) - names:
        raise NotReadError(f"“{min(missing)}” is asked for and is in no equation")
    introduced = _unknowns([node.postfix() for node in clauses.introduced]) - {NUMBER}
    if missing := introduced - names:
        raise NotReadError(f"“{min(missing)}” is named and is in no equation")
    if len(wanted) > 1 and len(wanted[-1]) > 1 and all(len(each) == 1 for each in wanted[:-1]):
        clauses.doubts.append("of several things asked for, only the last is given")
        wanted = wanted[-1:]
    if len(wanted) > 1 and (clauses.rounding or any(len(each) > 1 for each in wanted)):
        raise NotReadError("several expressions are asked for; ask for one at a time")
    if clauses.rounding:
        wanted = [(*wanted[0], clauses.rounding, "#round")]
    if len(names) > len(equations):
        if names & {"e", "i"}:
            clauses.doubts.append("“e” and “i” were read as unknowns, not as constants")
        if any(len(name) > 1 and name.isalpha() for name in names):
            clauses.doubts.append("a word was read as one unknown")
    if numbered and len(equations) > len(names):
        clauses.doubts.append("numbered equations were read as one system")
    return Equations(tuple(equations), tuple(wanted), _is_decimal(clauses))


def restricted(problem: Equations, selection: Selection) -> Equations:
    names = _unknowns_of(list(problem.equations))
    names |= {bound.name for bound in selection.bounds if bound.name}
    if len(names) > 1 or problem.wanted != (tuple(names),):
        raise NotReadError("a restriction is read only when the one unknown is asked for")
    if selection.bounds and selection.pick in ("sum", "product"):
        raise NotReadError(f"a {selection.pick} is read only of all the roots")
    return problem._replace(selection=selection)


def _is_decimal(clauses: Clauses) -> bool:
    return clauses.form == "as decimal" if clauses.form else clauses.decimal


def _unknowns(expressions: list[Expression]) -> set[str]:
    names = {step for expression in expressions for step in expression if isinstance(step, str)}
    return names - OPERATORS.keys()


def _unknowns_of(equations: list[Equation]) -> set[str]:
    return _unknowns([side for left, right, _ in equations for side in (left, right)])


def _in_one_case(
    equations: list[Equation], wanted: list[Expression], doubts: list[str]
) -> tuple[list[Equation], list[Expression]]:
    """X is x, unless there are equations enough for both."""
    given = _unknowns_of(equations)
    spelling = {name.lower(): name for name in sorted(given)}
    if len(spelling) == len(given):
        renaming = {name: spelling.get(name.lower(), name) for name in _unknowns(wanted)}
    elif len(given) > len(equations):
        doubts.append("a capital and its small letter were read as one unknown")
        renaming = {name: spelling.get(name.lower(), name) for name in given | _unknowns(wanted)}
    else:
        return equations, wanted

    def renamed(expression: Expression) -> Expression:
        return tuple(
            renaming.get(step, step) if isinstance(step, str) else step for step in expression
        )

    return (
        [Equation(renamed(left), renamed(right), span) for left, right, span in equations],
        [renamed(expression) for expression in wanted],
    )
