"""Describes the finitely many solutions of a polynomial system by the roots of one polynomial."""

from functools import reduce
from itertools import count
from typing import Any

from sympy.polys.groebnertools import groebner

from vfr_fast.errors import LimitError
from vfr_fast.program.maths import MAX_DEGREE
from vfr_fast.solving.maths.algebraic import LINE, T, dependence

# A polynomial in t, and each variable as a polynomial in t at its roots.
Parametrised = tuple[Any, dict[Any, Any]]


def basis_of(system: list[Any]) -> list[Any]:
    system = [polynomial for polynomial in system if polynomial]
    return list(groebner(system, system[0].ring)) if system else []


def substituted(polynomial: Any, forms: dict[Any, Any], modulus: Any = None) -> Any:
    """The polynomial in t that results from putting each form for its variable."""
    total = LINE.zero
    for powers, coefficient in polynomial.items():
        term = LINE(coefficient)
        for variable, power in zip(polynomial.ring.gens, powers, strict=True):
            for _ in range(power):
                term = term * forms[variable] % modulus if modulus else term * forms[variable]
        total += term
    return total


def in_one_variable(system: list[Any], variable: Any) -> Parametrised | None:
    """None if every number is a solution."""
    forms = {variable: T}
    common = reduce(lambda a, b: a.gcd(b), [substituted(each, forms) for each in system], LINE.zero)
    return (common, forms) if common else None


def parametrised(basis: list[Any], variables: list[Any]) -> Parametrised | None:
    """None if there are infinitely many solutions, counting complex ones."""
    if any(polynomial.is_ground for polynomial in basis):
        return LINE.one, {}
    if not all(_is_bounded(variable, basis) for variable in variables):
        return None
    # Without repeated solutions (Seidenberg), some sum of the variables tells them all apart.
    size = _dimension(basis, variables)
    plain = [_at(dependence(each, [], basis, size)[0].sqf_part(), each) for each in variables]
    basis = basis_of(basis + plain)
    size = _dimension(basis, variables)
    for weight in count():
        t = sum(weight**place * variable for place, variable in enumerate(variables))
        minimal, *forms = dependence(t, variables, basis, size)
        if minimal.degree() == size:
            break
    return minimal, dict(zip(variables, forms, strict=True))


def _is_bounded(variable: Any, basis: list[Any]) -> bool:
    place = variable.ring.index(variable)
    return any(sum(polynomial.LM) == polynomial.LM[place] for polynomial in basis)


def _at(polynomial: Any, variable: Any) -> Any:
    return sum(variable**power * coefficient for (power,), coefficient in polynomial.items())


def _dimension(basis: list[Any], variables: list[Any]) -> int:
    """The number of monomials that the basis does not reduce."""
    ring = basis[0].ring
    layer, size = {ring.one}, 0
    while layer:
        size += len(layer)
        if size > MAX_DEGREE:
            message = f"the system has more than {MAX_DEGREE} solutions, counting complex ones"
            raise LimitError("size", message, "use lower powers or fewer unknowns")
        grown = {monomial * variable for monomial in layer for variable in variables}
        layer = {m for m in grown if all(ring.monomial_div(m.LM, p.LM) is None for p in basis)}
    return size
