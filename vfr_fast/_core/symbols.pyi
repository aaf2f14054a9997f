from vfr_fast.program.maths import Equation, Expression

def plain_sum(source: str, start: int, end: int) -> Expression | None:
    """The slice as an expression, if all of it is plain and it has no unknown."""

def plain_equations(
    source: str, start: int, end: int
) -> tuple[tuple[Equation, ...], dict[str, None]] | None:
    """The slice as equations, with their unknowns in order, if all of it is plain."""
