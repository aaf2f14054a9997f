"""The first method: a model writes a calculation, and every number in it is traced to the text."""

import re
from fractions import Fraction
from typing import NamedTuple

from vfr_fast.errors import InvalidError
from vfr_fast.limits import Deadline
from vfr_fast.models import LanguageModel
from vfr_fast.program.maths import Expression
from vfr_fast.reading.english.tokens import plain
from vfr_fast.reading.maths import parse_expression
from vfr_fast.reading.wordproblems.numerals import numerals
from vfr_fast.reading.wordproblems.prompts import calculation_prompt
from vfr_fast.reading.wordproblems.quantities import Quantity, quantities
from vfr_fast.reading.wordproblems.question import Problem

_MOST_TOKENS = 256
# Of a step with its names replaced, which may double with every line.
_LONGEST_FORMULA = 2_000

# The answer is only a name, as a small model that may write a formula there adds a stray step.
_GRAMMAR = r"""
root ::= (name " = " formula "\n"){1,16} "answer = " name
formula ::= operand (operator operand){0,9}
operand ::= atom | "(" inner (operator inner){1,7} ")"
inner ::= atom | "(" atom (operator atom){1,7} ")"
atom ::= name | [0-9]{1,15} ("." [0-9]{1,9})? ("/" [0-9]{1,9})?
operator ::= " " [-+*/] " "
name ::= [a-z] [a-z0-9_]{0,47}
"""
_LINE = re.compile(r"([a-z]\w*) = (?!.*[*/]{2})([-+*/(). \w]+)", re.ASCII)
_ATOM = re.compile(r"(?P<name>[A-Za-z_]\w*)|(?P<number>\d*\.?\d+)")


class RejectedError(Exception):
    """Why there is no calculation to rely on."""


class Step(NamedTuple):
    """`formula` is as the model wrote it, and `expression` has its names replaced."""

    name: str
    formula: str
    expression: Expression


class Working(NamedTuple):
    """The steps that the answer needs, ending with it, and the source of each number in them."""

    steps: tuple[Step, ...]
    sources: dict[str, Quantity]


class _Line(NamedTuple):
    name: str
    formula: str
    in_full: str
    needs: frozenset[int]


def write_calculation(problem: Problem, model: LanguageModel, deadline: Deadline) -> Working:
    if not problem.wants_number or any(option.value is None for option in problem.options):
        raise RejectedError("the question does not ask for one number")
    story = story_of(problem)
    if not any(numerals(story)):
        raise RejectedError("the text has no numbers")
    prompt = calculation_prompt(story)
    reply = model.complete(prompt, max_tokens=_MOST_TOKENS, deadline=deadline, grammar=_GRAMMAR)
    if reply.truncated:
        raise RejectedError("the calculation was cut short")
    lines = _needed_lines(reply.text)
    return Working(tuple(map(_step, lines)), _trace(lines, quantities(story)))


def story_of(problem: Problem) -> str:
    """The text with its options blanked out, as their numbers are not given."""
    characters = list(plain(problem.text))
    for start, end in (option.span for option in problem.options):
        characters[start:end] = " " * (end - start)
    return re.sub(r"\s", " ", "".join(characters))


def _needed_lines(reply: str) -> list[_Line]:
    lines: list[_Line] = []
    latest: dict[str, _Line] = {}
    for index, written in enumerate(reply.strip().splitlines()):
        if not (match := _LINE.fullmatch(written)):
            raise RejectedError("the reply is not a calculation")
        name, formula = match.groups()
        names = [atom["name"] for atom in _ATOM.finditer(formula) if atom["name"]]
        if unknown := [each for each in names if each not in latest]:
            raise RejectedError(f"{unknown[0]} is used before it has a value")
        in_full = _ATOM.sub(lambda a: a["number"] or f"({latest[a['name']].in_full})", formula)
        if len(in_full) > _LONGEST_FORMULA:
            raise RejectedError("the calculation is too long")
        needs = frozenset({index}).union(*(latest[each].needs for each in names))
        latest[name] = _Line(name, formula, in_full, needs)
        lines.append(latest[name])
    if "answer" not in latest:
        raise RejectedError("the calculation has no answer")
    return [lines[index] for index in sorted(latest["answer"].needs)]


def _step(line: _Line) -> Step:
    try:
        return Step(line.name, line.formula, parse_expression(line.in_full))
    except InvalidError as error:
        raise RejectedError(f"{line.formula} is not a formula") from error


def _trace(lines: list[_Line], given: dict[Fraction, Quantity]) -> dict[str, Quantity]:
    written = [a["number"] for line in lines for a in _ATOM.finditer(line.formula) if a["number"]]
    if invented := [number for number in written if Fraction(number) not in given]:
        raise RejectedError(f"{invented[0]} is not in the text")
    return {number: given[Fraction(number)] for number in written}
