"""A program of `before` and `position` over numbered entities, with no object for any of them."""

import io
import struct
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic_core import CoreSchema, core_schema

from vfr_fast.arguments import whole_number
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.limits import MAX_ENTITIES, MAX_ROWS
from vfr_fast.program.packing import OPCODES, too_many_entities
from vfr_fast.program.terms import Constraint

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_NODE = struct.Struct("4i")


@dataclass(frozen=True, slots=True)
class Arrays:
    """`size` entities, and the packed `nodes`: `before_rows` of `before`, then `position`."""

    size: int
    before_rows: int
    nodes: bytes = field(repr=False)

    @classmethod
    def from_rows(
        cls, size: int, before: "ArrayLike | None", position: "ArrayLike | None"
    ) -> "Arrays":
        import numpy as np

        size = whole_number("the number of entities", size, 1)
        if size > MAX_ENTITIES:
            raise too_many_entities()
        pairs, pins = _rows("before", before), _rows("position", position)
        if len(pairs) + len(pins) > MAX_ROWS:
            message = f"the arrays have more than {MAX_ROWS:,} rows"
            raise LimitError("size", message, "leave out the pairs that others imply")
        _check_range("before", pairs, "entity", 0, size - 1)
        _check_range("position", pins[:, :1], "entity", 0, size - 1)
        _check_range("position", pins[:, 1:], "position", 1, size)

        # BytesIO is the one way to fill a bytes object in place, which halves the memory.
        buffer = io.BytesIO(bytes(_NODE.size * (len(pairs) + len(pins))))
        nodes = np.frombuffer(buffer.getbuffer(), np.int32).reshape(-1, 4)
        _fill(nodes[: len(pairs)], "before", pairs)
        _fill(nodes[len(pairs) :], "position", pins)
        del nodes
        return cls(size, len(pairs), buffer.getvalue())

    def __len__(self) -> int:
        return len(self.nodes) // _NODE.size

    def constraint_at(self, index: int) -> Constraint:
        index = range(len(self))[index]
        _, entity, other, _ = _NODE.unpack_from(self.nodes, index * _NODE.size)
        if index < self.before_rows:
            return Constraint(op="before", args=(str(entity), str(other)))
        return Constraint(op="position", args=(str(entity), other))

    def to_dict(self) -> dict[str, Any]:
        import numpy as np

        rows = np.frombuffer(self.nodes, np.int32).reshape(-1, 4)[:, 1:3]
        parts = {"before": rows[: self.before_rows], "position": rows[self.before_rows :]}
        return {"size": self.size} | {
            key: part.tolist() for key, part in parts.items() if len(part)
        }

    @classmethod
    def _validate(cls, value: object) -> "Arrays":
        if isinstance(value, cls):
            return value
        if not isinstance(value, dict) or value.keys() - {"before", "position"} != {"size"}:
            raise ValueError("expected an object with size and, optionally, before and position")
        return cls.from_rows(value["size"], value.get("before"), value.get("position"))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        serializer = core_schema.plain_serializer_function_ser_schema(cls.to_dict)
        return core_schema.no_info_before_validator_function(
            cls._validate, core_schema.any_schema(), serialization=serializer
        )


def _rows(name: str, values: "ArrayLike | None") -> "NDArray[Any]":
    import numpy as np

    hint = f"give a (k, 2) array of integers, such as {name}=[[0, 1]]"
    if hasattr(values, "mask") and np.ma.is_masked(values):  # type: ignore[no-untyped-call, unused-ignore]
        raise InvalidError(f"{name} has masked values", suggestion="remove those rows")
    try:
        rows = np.asarray(() if values is None else values)
    except ValueError:
        raise InvalidError(f"the rows of {name} differ in length", suggestion=hint) from None
    if rows.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int32)
    if rows.ndim != 2 or rows.shape[1] != 2:
        raise InvalidError(f"{name} has the shape {rows.shape}", suggestion=hint)
    if rows.dtype.kind not in "iu":
        raise InvalidError(f"{name} holds {rows.dtype} values, not integers", suggestion=hint)
    return rows


def _check_range(name: str, values: "NDArray[Any]", what: str, low: int, high: int) -> None:
    if len(values) and (int(values.min()) < low or int(values.max()) > high):
        wrong = values.argmin() if int(values.min()) < low else values.argmax()
        row, column = divmod(int(wrong), values.shape[1])
        message = f"{name}[{row}]: {what} {values[row, column]} is out of range"
        raise InvalidError(message, suggestion=f"use a number from {low} to {high}")


def _fill(nodes: "NDArray[Any]", op: str, rows: "NDArray[Any]") -> None:
    # Column by column, since NumPy is slow over an inner axis of two.
    nodes[:, 0] = OPCODES[op]
    nodes[:, 1] = rows[:, 0]
    nodes[:, 2] = rows[:, 1]
