from typing import Literal, TypeAlias

from vfr_fast.limits import Deadline

# The arities, facts and rules of vfr_theory in vfr.h.
_Theory: TypeAlias = tuple[bytes, bytes, bytes]
_Flaw: TypeAlias = Literal["malformed", "unjustified", "omitted", "not_closed"]

def chain(theory: _Theory, deadline: Deadline, memory: int) -> tuple[bytes, bytes, bool]:
    """The `facts`, `cells` and `circular` of vfr_derivation. Raises LimitError."""

def check(
    theory: _Theory, facts: bytes, cells: bytes, deadline: Deadline, memory: int
) -> tuple[_Flaw, int] | None:
    """The first flaw of a derivation and its index, as in vfr_flaw. Raises LimitError."""

def select(facts: bytes, predicates: set[int]) -> list[int]:
    """The facts of these predicates, in order."""

def matching(facts: bytes, cells: bytes, atom: bytes) -> list[int]:
    """The facts with the atom's predicate and constants. A negative term matches anything."""
