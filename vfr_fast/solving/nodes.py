"""Makes and takes apart packed constraints."""

import struct

from vfr_fast.errors import LimitError
from vfr_fast.program.packing import OPCODES, Packed

NODE = struct.Struct("4i")
_NOT = NODE.pack(OPCODES["not"], 1, 0, 0)
_MOST_PAIRS = 1_000_000


def within(entity: int, low: int, high: int) -> bytes:
    return NODE.pack(OPCODES["within"], entity, low, high)


def same(first: int, second: int) -> bytes:
    return NODE.pack(OPCODES["same"], first, second, 0)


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


def members(packed: Packed, kind: int) -> list[int]:
    start, end = memoryview(packed.type_starts).cast("i")[kind : kind + 2]
    return memoryview(packed.type_members).cast("i")[start:end].tolist()


def without_types(packed: Packed) -> bytes:
    """The same constraints, with each `type_before` spelled out as pairs."""
    if not packed.type_starts:
        return packed.nodes
    parts: list[bytes] = []
    for node in NODE.iter_unpack(packed.nodes):
        if node[0] != OPCODES["type_before"]:
            parts.append(NODE.pack(*node))
            continue
        firsts, seconds = members(packed, node[1]), members(packed, node[2])
        if len(parts) + len(firsts) * len(seconds) > _MOST_PAIRS:
            message = f"the type rules stand for more than {_MOST_PAIRS:,} pairs"
            raise LimitError("size", message, "give this program to solve() on its own")
        parts.append(NODE.pack(OPCODES["and"], len(firsts) * len(seconds), 0, 0))
        parts += (NODE.pack(OPCODES["before"], a, b, 0) for a in firsts for b in seconds)
    return b"".join(parts)
