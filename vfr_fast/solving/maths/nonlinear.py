"""Finds the real solutions of polynomial, rational and radical equations. It runs in a worker."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice
from math import inf, prod
from typing import Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import Deadline
from vfr_fast.program.maths import Expression
from vfr_fast.program.solutions import Coefficients, Extension, Point, Root, Solutions
from vfr_fast.solving.maths.algebraic import Real, Reals, coefficients, separate
from vfr_fast.solving.maths.arithmetic import evaluate_at, unknowns_in
from vfr_fast.solving.maths.ideals import (
    Parametrised,
    basis_of,
    in_one_variable,
    parametrised,
    substituted,
)
from vfr_fast.solving.maths.lifting import Lifting

ENGINE = "sympy"
_MOST_TRIALS = 150
_SMALL = (0, 1, -1, 2, -2, Fraction(1, 2), 3, Fraction(-1, 2), 10, -10)


class _Found(NamedTuple):
    generator: Real
    forms: dict[Any, Any]
    values: dict[str, Real]


def solve_nonlinear(
    zeros: list[Expression], unknowns: list[str], wanted: tuple[Expression, ...]
) -> Solutions:
    return _System(zeros, unknowns, wanted).solve()


class _System:
    def __init__(
        self, zeros: list[Expression], unknowns: list[str], wanted: tuple[Expression, ...]
    ) -> None:
        self._lifting = lifting = Lifting(unknowns)
        self._system = [lifting.lift(zero).numer for zero in zeros] + lifting.definitions
        self._divisors = [*lifting.divisors]
        self._variables = [*lifting.unknowns.values(), *lifting.radicals.values()]
        self._wanted = wanted
        self._reals = Reals()
        self._trials = _trial_values(zeros)
        self._trials_left = _MOST_TRIALS

    def solve(self) -> Solutions:
        finite = None
        if len(self._variables) == 1:
            finite = in_one_variable(self._system, *self._variables)
        if finite is None:
            if self._divisors:
                self._system.append(self._lifting.spare * prod(self._divisors) - 1)
                self._variables.append(self._lifting.spare)
            basis = basis_of(self._system)
            if (finite := parametrised(basis, self._variables)) is None:
                return self._among_many(basis)
        return self._solutions([(each, self._asked(each)) for each in self._real(*finite)], True)

    def _real(self, polynomial: Any, forms: dict[Any, Any]) -> Iterator[_Found]:
        """The solutions that are real and at which the equations mean what they were lifted to."""
        for factor, _ in polynomial.factor_list()[1]:
            if not all(substituted(divisor, forms, factor) for divisor in self._divisors):
                continue
            for root in self._reals.roots(factor):
                if not any(root.is_negative(forms[each]) for each in self._lifting.nonnegative):
                    unknowns = self._lifting.unknowns.items()
                    values = {name: self._reals.value(forms[x], root) for name, x in unknowns}
                    yield _Found(root, forms, values)

    def _asked(self, found: _Found) -> tuple[Real, ...]:
        return tuple(self._value(expression, found) for expression in self._wanted)

    def _value(self, expression: Expression, found: _Found) -> Real:
        rational = {name: x.low for name, x in found.values.items() if x.low == x.high}
        if rational.keys() >= set(unknowns_in(expression)):
            return self._reals.rational(evaluate_at(expression, rational, Deadline(inf)))
        self._lifting.divisors.clear()
        quotient, modulus = self._lifting.lift(expression, False), found.generator.polynomial
        parts = [quotient.numer, quotient.denom, *self._lifting.divisors]
        top, bottom, *divisors = (substituted(part, found.forms, modulus) for part in parts)
        if not all(divisors):
            raise InvalidError("division by zero")
        return self._reals.value(top * bottom.half_gcdex(modulus)[0], found.generator)

    def _among_many(self, basis: list[Any]) -> Solutions:
        """Looks for two solutions that disagree, or one whose answer the equations imply."""
        first = None
        for found in self._samples(basis, [*self._lifting.unknowns.values()]):
            try:
                asked = self._asked(found)
            except InvalidError:
                continue
            if first is None:
                first = found, asked
                pairs = zip(self._wanted, asked, strict=True)
                if all(self._is_implied(*pair, basis) for pair in pairs):
                    return self._solutions([first], True)
            elif asked != first[1]:
                return self._solutions([first, (found, asked)], False)
        message = "the equations leave an unknown free, and their real solutions were not settled"
        raise LimitError("size", message, "give as many independent equations as unknowns")

    def _is_implied(self, expression: Expression, value: Real, basis: list[Any]) -> bool:
        try:
            difference = self._lifting.lift((*expression, value.low, "-"), False).numer
        except LimitError:
            return False
        return value.low == value.high and not (difference.rem(basis) if basis else difference)

    def _samples(self, basis: list[Any], unpinned: list[Any]) -> Iterator[_Found]:
        finite: Parametrised | None = parametrised(basis, self._variables)
        if finite is not None:
            yield from self._real(*finite)
            return
        for trial in self._trials:
            for variable in unpinned:
                if not self._trials_left:
                    return
                self._trials_left -= 1
                pinned = basis_of([*basis, variable * trial.denominator - trial.numerator])
                samples = self._samples(pinned, [each for each in unpinned if each != variable])
                # A few from each choice, so that the trials reach every unknown.
                yield from islice(samples, 2)

    def _solutions(
        self, solved: list[tuple[_Found, tuple[Real, ...]]], complete: bool
    ) -> Solutions:
        separate(chain(*((x.generator, *x.values.values(), *asked) for x, asked in solved)))
        return Solutions(ENGINE, tuple(self._point(*each) for each in solved), complete)

    def _point(self, found: _Found, asked: tuple[Real, ...]) -> Point:
        def form(variable: Any) -> Coefficients:
            return coefficients(found.forms[variable] % found.generator.polynomial)

        extension = None
        if isinstance(generator := found.generator.record(), Root):
            unknowns = {name: form(each) for name, each in self._lifting.unknowns.items()}
            radicals = tuple(map(form, self._lifting.radicals.values()))
            extension = Extension(generator, unknowns, radicals)
        values = {name: value.record() for name, value in found.values.items()}
        return Point(values, tuple(value.record() for value in asked), extension)


def _trial_values(zeros: list[Expression]) -> list[int | Fraction]:
    """Small numbers, then those of the equations, near which a region of solutions may lie."""
    given = dict.fromkeys(item for item in chain(*zeros) if not isinstance(item, str))
    near = [sign * (each + step) for step in (0, 1, -1) for each in given for sign in (1, -1)]
    return list(dict.fromkeys([*_SMALL, *near]))
