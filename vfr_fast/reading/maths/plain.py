"""The commonest problems, read by a compiled scanner. The grammar reads them the same, slower.

Plain maths has numbers of up to 18 digits, lone letters, round brackets, + - * / ^ **, and a
coefficient at the start of a term. Equations are parted by a comma or a semicolon, and a space.
"""

import re

from vfr_fast._core.symbols import plain_equations, plain_sum
from vfr_fast.program.maths import Calculation, Equations, Expression
from vfr_fast.program.reading import Reading, Sentence
from vfr_fast.program.terms import Span
from vfr_fast.reading.maths.lookalikes import is_grid

_LONGEST = 1000  # characters; far below the limits on digits and steps
_SUM = re.compile(r"(?:What is |Calculate |Evaluate )?([-+*/^(). 0-9]*[0-9)])[.?]?\n?")
_SYSTEM = re.compile(r"(?:Solve )?([^=]*+=.*[^.\n])\.?\n?")
# Left to the grammar: what may be a date or a telephone number.
_SUSPECT = re.compile(r"[0-9]([-/])[0-9]+\1[0-9]|[0-9]-[0-9]{4}")


def _may_be_a_bullet(text: str) -> bool:
    return text.lstrip().startswith("- ")


def plain_arithmetic(text: str) -> Reading | None:
    if len(text) > _LONGEST or _may_be_a_bullet(text) or not (match := _SUM.fullmatch(text)):
        return None
    source = match[1]
    if _SUSPECT.search(source) or not (expression := plain_sum(text, *match.span(1))):
        return None
    if len(expression) == 1 or is_grid(text):
        return None
    sentence = Sentence(Span(0, len(text)), "question", forms=(source,))
    problem = Calculation(expression, "." in source)
    return Reading(text, None, (sentence,), category="arithmetic", problem=problem)


def plain_algebra(text: str) -> Reading | None:
    if len(text) > _LONGEST or _may_be_a_bullet(text) or not (match := _SYSTEM.fullmatch(text)):
        return None
    start, end = match.span(1)
    asked = None
    if text.endswith(" for ", start, end - 1):
        asked, end = text[end - 1], end - len(" for x")
    if not (found := plain_equations(text, start, end)):
        return None
    equations, unknowns = found
    if len(unknowns) != len(equations):
        return None
    wanted: tuple[Expression, ...]
    if asked in unknowns:
        wanted = ((asked,),)
    elif asked is None:
        wanted = tuple([(name,) for name in sorted(unknowns)])
    else:
        return None
    source = text[start:end]
    sentence = Sentence(Span(0, len(text)), "question", (), "rules", "", (source,))
    problem = Equations(equations, wanted, "." in source)
    return Reading(text, None, (sentence,), None, (), (), "algebra", problem)
