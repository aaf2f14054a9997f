"""The JSON Lines that `vfr batch`, `vfr learn` and `vfr eval` read."""

import json
import math
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.inputs import require_plain_text, require_utf8, too_long
from vfr_fast.inputs.json_faults import damage_hint
from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

# Room for the longest problem with every character escaped, and for fields that we ignore.
MAX_LINE_CHARACTERS = 20 * MAX_PROBLEM_CHARACTERS

_SHAPE = 'write one object a line, such as {"text": "..."}'
_NOT_AN_ARRAY = "write one object a line, not a JSON array; jq -c '.[]' converts one"
_NOT_INDENTED = "write one object a line, not over several; jq -c . converts indented JSON"
_PART_OF_INDENTED = re.compile(r'\s*+(?:[{}\]],?\s*+\Z|"[^"]*+"\s*+:)')
# What joining or saving files on Windows leaves round a line, and blanks that JSON does not allow.
MARGIN = "\ufeff\x1a\u200b\u00a0\f\u2028 \t\r\n"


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
    """Raises InvalidError if the first line shows that the whole file is not text."""

    def read_line() -> str:
        return stream.readline(MAX_LINE_CHARACTERS + 1)

    for number, line in enumerate(iter(read_line, ""), start=1):
        size = len(line)
        if number == 1:
            require_plain_text(line, "the file")
        if size > MAX_LINE_CHARACTERS and not line.endswith("\n"):
            yield Record(size, error=too_long(f"line {number}", MAX_LINE_CHARACTERS))
            while line and not line.endswith("\n"):
                line = read_line()
        elif line.strip(MARGIN).strip():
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


def with_plain_keys(fields: dict[str, Any]) -> dict[str, Any]:
    """Word capitalises a key, and "World" must not be ignored as some other field."""
    return {key.strip().lower(): value for key, value in fields.items()} | fields


def _fields(line: str) -> dict[str, Any]:
    line = line.lstrip(MARGIN).rjust(len(line)).rstrip(MARGIN)  # Columns stay as they were.
    try:
        fields = json.loads(line.rstrip())
    except json.JSONDecodeError as error:
        message = f"the line is not valid JSON ({error.msg})"
        hint = _shape_hint(line) or damage_hint(error) or _SHAPE
        raise InvalidError(message, column=error.colno, suggestion=hint) from None
    except ValueError:
        raise InvalidError("a number has too many digits", suggestion="quote it") from None
    if not isinstance(fields, dict):
        raise InvalidError("the line is not a JSON object", suggestion=_shape_hint(line) or _SHAPE)
    return with_plain_keys(fields)


def _shape_hint(line: str) -> str | None:
    if line.lstrip().startswith("["):
        return _NOT_AN_ARRAY
    return _NOT_INDENTED if _PART_OF_INDENTED.match(line) else None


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
    if isinstance(world, str) and world.strip().lower() in ("open", "closed"):
        return world.strip().lower()
    raise InvalidError('"world" must be "open" or "closed"')
