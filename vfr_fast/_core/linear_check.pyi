from vfr_fast.program.maths import Equation, Expression
from vfr_fast.program.solutions import Multipliers, Point

def confirms(
    equations: tuple[Equation, ...],
    wanted: tuple[Expression, ...],
    point: Point,
    fixing: dict[Expression, Multipliers],
) -> bool:
    """True only if the point is a solution and the sums fix what is asked. False says nothing."""
