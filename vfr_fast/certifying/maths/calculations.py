"""Checks a calculation by working it out again."""

from fractions import Fraction

from vfr_fast.certifying.maths.choices import chosen
from vfr_fast.certifying.maths.evaluator import value_of
from vfr_fast.certifying.maths.numerals import rational_text
from vfr_fast.certifying.verdict import Verdict
from vfr_fast.errors import VerificationError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Calculation


def judge_calculation(calculation: Calculation, value: Fraction, deadline: Deadline) -> Verdict:
    if value_of(calculation.expression, {}, deadline) != value:
        raise VerificationError("the calculation gave another value when it was repeated")
    answer = rational_text(value, calculation.decimal)
    verdict = Verdict("answered", lambda: {"engine": "arithmetic"}, answer, "derived")
    if not calculation.choices:
        return verdict
    return chosen(
        verdict,
        calculation.choices,
        lambda choice: "must" if choice.values == (value,) else "cannot",
    )
