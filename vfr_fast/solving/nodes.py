"""Constraints that the solver adds to a packed problem, to ask it something."""

import struct

from vfr_fast.program.packing import OPCODES

NODE = struct.Struct("4i")
_NOT = NODE.pack(OPCODES["not"], 1, 0, 0)


def within(entity: int, low: int, high: int) -> bytes:
    return NODE.pack(OPCODES["within"], entity, low, high)


def elsewhere(entity: int, position: int, size: int) -> list[bytes]:
    """The windows on either side of a position. Unlike a negation, each needs no search."""
    sides = ((1, position - 1), (position + 1, size))
    return [within(entity, low, high) for low, high in sides if low <= high]


def cases(constraint: bytes, holds: bool, size: int) -> list[bytes]:
    """Constraints of which one is met exactly when `constraint` holds, or when it does not."""
    while constraint.startswith(_NOT):
        constraint, holds = constraint[NODE.size :], not holds
    if holds:
        return [constraint]
    op, entity, position, _ = NODE.unpack_from(constraint)
    return elsewhere(entity, position, size) if op == OPCODES["position"] else [_NOT + constraint]


def split(nodes: bytes) -> list[bytes]:
    """Each top-level constraint's own nodes."""
    constraints = []
    start = owed = 0
    for index, (op, operands, _, _) in enumerate(NODE.iter_unpack(nodes), 1):
        owed = max(owed - 1, 0) + (operands if op >= OPCODES["not"] else 0)
        if not owed:
            constraints.append(nodes[start : index * NODE.size])
            start = index * NODE.size
    return constraints
