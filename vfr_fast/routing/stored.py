"""The router file: JSON that holds the whole alphabet, so that its meaning never drifts."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.files import write_atomically
from vfr_fast.inputs import require_plain_text
from vfr_fast.inputs.json_faults import damage_hint
from vfr_fast.routing.alphabet import Alphabet
from vfr_fast.routing.dfa import Dfa

FORMAT = "vfr-router"
VERSION = 1
MAX_BYTES = 16_000_000

_FIELDS = {"format": str, "version": int, "default": str, "cut": int, "classes": list, "dfas": list}
_DFA_FIELDS = {"category": str, "accepting": list, "table": list}
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list"}
_SIGNATURE_BYTES = 5
_REMAKE = "make one with `vfr learn`"


def read(path: Path) -> tuple[Alphabet, dict[str, Dfa], str]:
    fields = _parse(path)
    _check_version(fields)
    _check_fields("the router", fields, _FIELDS)
    alphabet = Alphabet.from_dict(fields)
    dfas = {}
    for entry in fields["dfas"]:
        _check_fields("a DFA", entry, _DFA_FIELDS)
        if entry["category"] in dfas:
            raise InvalidError(f"there are two DFAs for {entry['category'][:40]!r}")
        dfas[entry["category"]] = Dfa(entry["table"], entry["accepting"])
    return alphabet, dfas, fields["default"]


def write(path: Path, alphabet: Alphabet, dfas: Mapping[str, Dfa], default: str) -> None:
    content = _text(alphabet, dfas, default).encode()
    if len(content) > MAX_BYTES:
        raise _too_large()
    write_atomically(path, content)


def _parse(path: Path) -> Any:
    with path.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _too_large()
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        cause = f"invalid JSON at line {error.lineno}, column {error.colno}"
        hint = damage_hint(error)
    except (ValueError, RecursionError):
        cause, hint = "not readable as JSON", None
    require_plain_text(content[:_SIGNATURE_BYTES].decode(errors="replace"), "the router")
    message = f"this is not a router file, or is damaged ({cause})"
    raise InvalidError(message, suggestion=hint or _REMAKE)


def _check_version(fields: Any) -> None:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InvalidError("this is not a router file", suggestion=_REMAKE)
    version = fields.get("version")
    if type(version) is not int or version < 1:
        raise InvalidError("the router has no valid version", suggestion=_REMAKE)
    if version > VERSION:
        message = f"the router is of version {version}, and this release reads up to {VERSION}"
        raise InvalidError(message, suggestion="upgrade vfr-fast")


def _check_fields(what: str, fields: Any, types: Mapping[str, type]) -> None:
    if not isinstance(fields, dict):
        raise InvalidError(f"{what} must be a JSON object")
    if unknown := fields.keys() - types.keys():
        raise InvalidError(f"{what} has an unknown field, {min(unknown)[:40]!r}")
    for name, expected in types.items():
        if type(fields.get(name)) is not expected:
            raise InvalidError(f"{what} needs {name!r} to be {_TYPE_NAMES[expected]}")


def _text(alphabet: Alphabet, dfas: Mapping[str, Dfa], default: str) -> str:
    """One class or one state on each line, so that changes can be compared."""
    head = {"format": FORMAT, "version": VERSION, "default": default, "cut": alphabet.cut}
    classes = map(json.dumps, alphabet.to_dict()["classes"])
    tables = (
        f'{{"category": "{category}", "accepting": {sorted(dfa.accepting)}, "table": '
        + _list(json.dumps(row, separators=(",", ":")) for row in dfa.table)
        + "}"
        for category, dfa in dfas.items()
    )
    return f'{json.dumps(head)[:-1]},\n"classes": {_list(classes)},\n"dfas": {_list(tables)}}}\n'


def _list(items: Iterable[str]) -> str:
    return "[\n" + ",\n".join(items) + "\n]"


def _too_large() -> LimitError:
    message = f"the router file is larger than {MAX_BYTES:,} bytes"
    return LimitError("size", message, "learn it from fewer examples")
