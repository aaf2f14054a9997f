from vfr_fast.program.maths import Equation, Expression
from vfr_fast.program.solutions import Solutions

def solve_small(
    equations: tuple[Equation, ...], wanted: tuple[Expression, ...]
) -> Solutions | None:
    """The one solution of a square system of up to six unknowns, if it needs only 64 bits.

    None for every other problem, and if anything but bare unknowns is asked.
    """
