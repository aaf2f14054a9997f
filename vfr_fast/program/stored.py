"""Reads the JSON form of a program, and turns the libraries' complaints into our own."""

import json
import re
from typing import Any

from pydantic import ValidationError

from vfr_fast.errors import InvalidError, VfrError, did_you_mean
from vfr_fast.inputs.json_faults import damage_hint
from vfr_fast.limits import MAX_ENTITIES, MAX_NESTING, check_time
from vfr_fast.program.packing import too_deep, too_many_entities
from vfr_fast.program.question import Option, Question
from vfr_fast.program.spelling import (
    CONSTRAINT_WORDS,
    MAX_DIGITS,
    RESERVED_WORDS,
    reserved,
    too_many_digits,
)
from vfr_fast.program.terms import Atom, Constraint, Group, Membership, Preference, Rule, Var

VERSION = 1

# A surrogate is a character only as one of a pair; alone, it could never be printed.
_ESCAPE = re.compile(r"\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<lone>ud[89a-f]))", re.IGNORECASE)
_PARTS = (Atom, Constraint, Group, Membership, Option, Preference, Question, Rule, Var)
_PART_FIELDS = frozenset(name for part in _PARTS for name in part.model_fields)
# pydantic puts the member of a union that it tried into an error's path.
_UNION_TAGS = frozenset(("str", "int", *(part.__name__ for part in _PARTS)))


def parse_json(source: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(source, parse_int=_integer, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        message = f"invalid JSON: {error.msg.removesuffix(' at').lower()}"
        raise InvalidError.at(source, error.pos, message, damage_hint(error)) from None
    except RecursionError:
        raise too_deep() from None
    _check_version(fields.get("version", VERSION))
    if lone := next((found for found in _ESCAPE.finditer(source) if found["lone"]), None):
        hint = "write the character itself"
        raise InvalidError.at(source, lone.start(), "this escape is half of a character", hint)
    if isinstance(fields.get("entities"), list) and len(fields["entities"]) > MAX_ENTITIES:
        raise too_many_entities()
    return fields


def field_error(error: ValidationError, program_fields: list[str]) -> VfrError:
    """Our error for pydantic's, which has one complaint for each member of a union."""
    details = error.errors(include_url=False)
    if any(detail["loc"].count("args") > MAX_NESTING + 1 for detail in details):
        return too_deep()

    def path_of(detail: Any) -> list[Any]:
        steps = [*detail["loc"]]
        unknown = [steps.pop()] if detail["type"] == "extra_forbidden" else []  # It may be "Var".
        return [step for step in steps if step not in _UNION_TAGS] + unknown

    def relevance(detail: Any) -> tuple[int, bool, bool]:
        path, kind = path_of(detail), detail["type"]
        misspelt = kind == "extra_forbidden" and path[-1] not in _PART_FIELDS
        return len(path), misspelt, kind not in ("missing", "extra_forbidden")

    detail = max(details, key=relevance)
    path, value, hint = path_of(detail), detail["input"], None
    message = detail["msg"].removeprefix("Value error, ").replace("tuple", "list")
    if detail["type"] == "extra_forbidden":
        known = _PART_FIELDS if len(path) > 1 else program_fields
        message, hint = "unknown field", did_you_mean(str(path[-1]), set(known) - {path[-1]})
    elif path[-1:] == ["op"] and isinstance(value, str):
        message, hint = f"unknown constraint {value!r}", did_you_mean(value, CONSTRAINT_WORDS)
        if value in RESERVED_WORDS:
            message, hint = reserved(value)[0], None
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)
    return InvalidError(f"{field[1:]}: {message[0].lower()}{message[1:]}", suggestion=hint)


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise InvalidError(f"version: {version!r} is not a version", suggestion=f"use {VERSION}")
    if version > VERSION:
        message = f"the program is of version {version}, and this release reads up to {VERSION}"
        raise InvalidError(message, suggestion="upgrade vfr-fast")


def _integer(digits: str) -> int:
    check_time()
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise too_many_digits()
    return int(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    check_time()
    fields = dict(pairs)
    if len(fields) < len(pairs):
        twice = next(key for key, _ in pairs if fields.pop(key, fields) is fields)
        raise InvalidError(f"the field {twice!r} is given twice", suggestion="merge the two")
    return fields
