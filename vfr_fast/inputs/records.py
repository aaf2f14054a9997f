"""The JSON Lines that `vfr batch`, `vfr learn` and `vfr eval` read."""

import json
import math
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.inputs import require_utf8, too_long
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

# Room for the longest problem with every character escaped, and for fields that we ignore.
MAX_LINE_CHARACTERS = 20 * MAX_PROBLEM_CHARACTERS

_SHAPE = 'write one object a line, such as {"text": "..."}'
_NOT_AN_ARRAY = "write one object a line, not a JSON array; jq -c '.[]' converts one"


class Record(NamedTuple):
    """One line that is not blank: a problem, or the `error` that it is instead."""

    characters: int
    id: str | float | None = None
    text: str = ""
    world: Any = None
    error: InvalidError | LimitError | None = None
    line: int = 0
    category: Any = None
    fields: dict[str, Any] | None = None


def read_records(stream: IO[str], keep_fields: bool = False) -> Iterator[Record]:
    def read_line() -> str:
        return stream.readline(MAX_LINE_CHARACTERS + 1)

    for number, line in enumerate(iter(read_line, ""), start=1):
        size = len(line)
        if size > MAX_LINE_CHARACTERS and not line.endswith("\n"):
            yield Record(size, error=too_long(f"line {number}", MAX_LINE_CHARACTERS))
            while line and not line.endswith("\n"):
                line = read_line()
        elif not line.isspace():
            yield _record(line, number, keep_fields)


def _record(line: str, number: int, keep_fields: bool) -> Record:
    identifier = None
    try:
        fields = _fields(require_utf8(line, "the line"))
        identifier = _identifier(fields)
        problem = Record(len(line), identifier, _text(fields), _world(fields))
        kept = fields if keep_fields else None
        return problem._replace(line=number, category=fields.get("category"), fields=kept)
    except InvalidError as error:
        located = InvalidError(error.message, number, error.column, error.suggestion)
        return Record(len(line), identifier, error=located)
    except RecursionError:
        deep = LimitError("size", f"line {number} is nested too deeply", "flatten the record")
        return Record(len(line), error=deep)


def _fields(line: str) -> dict[str, Any]:
    hint = _NOT_AN_ARRAY if line.startswith("[") else _SHAPE
    try:
        fields = json.loads(line.rstrip())
    except json.JSONDecodeError as error:
        message = f"the line is not valid JSON ({error.msg})"
        raise InvalidError(message, column=error.colno, suggestion=hint) from None
    except ValueError:
        raise InvalidError("a number has too many digits", suggestion="quote it") from None
    if not isinstance(fields, dict):
        raise InvalidError("the line is not a JSON object", suggestion=hint)
    return fields


def _identifier(fields: dict[str, Any]) -> str | float | None:
    value = fields.get("id")
    if isinstance(value, str | int | None) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InvalidError('"id" must be a string or a finite number')


def _text(fields: dict[str, Any]) -> str:
    text = fields.get("text")
    if not isinstance(text, str):
        fault = "must be a string" if "text" in fields else "is missing"
        raise InvalidError(f'"text" {fault}', suggestion=_SHAPE)
    try:
        return require_utf8(text, '"text"')
    except InvalidError:
        raise InvalidError('"text" holds half of a \\u surrogate pair') from None


def _world(fields: dict[str, Any]) -> str | None:
    world = fields.get("world")
    if world is None:
        return None
    if isinstance(world, str) and world.lower() in ("open", "closed"):
        return world.lower()
    raise InvalidError('"world" must be "open" or "closed"')
