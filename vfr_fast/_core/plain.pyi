from vfr_fast.program.terms import Constraint

def read_constraints(source: str, offset: int, constraints: list[Constraint]) -> int:
    """Appends the plain constraints from `offset` on, and returns the offset after the last."""
