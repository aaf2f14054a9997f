"""Files of problems: JSON Lines, or one JSON object whose `examples` have `input` and `target`."""

import io
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.problems.gold import stated_reading
from vfr_fast.evaluation.records import Problem, Question
from vfr_fast.inputs import require_plain_text, require_utf8, too_long
from vfr_fast.inputs.characters import plain_characters
from vfr_fast.inputs.json_faults import damage_hint
from vfr_fast.inputs.records import MARGIN, Record, read_records, with_plain_keys
from vfr_fast.limits import MAX_FILE_CHARACTERS, MAX_PROBLEM_CHARACTERS

_BRACKETED_LETTER = re.compile(r"\(([A-Za-z])\)")
# In JSON Lines, an object never runs on past its line.
_OPEN_OBJECT = re.compile(r"\s*\{[ \t]*\n")


def read_problems(path: str) -> list[Problem]:
    with Path(path).open(encoding="utf-8-sig", errors="surrogateescape") as stream:
        content = stream.read(MAX_FILE_CHARACTERS + 1)
    if len(content) > MAX_FILE_CHARACTERS:
        raise too_long("the file of problems", MAX_FILE_CHARACTERS)
    require_plain_text(content, "the file")
    examples = _examples_in(require_utf8(content, "the file").lstrip("\ufeff").rstrip(MARGIN))
    placed = _from_lines(content) if examples is None else _from_examples(examples)
    problems, places = [], dict[str, str]()
    for place, problem in placed:
        if problem.id in places:
            message = f"{place}: the id {problem.id!r} is also that of {places[problem.id]}"
            raise InvalidError(message, suggestion="give each problem its own")
        places[problem.id] = place
        problems.append(problem)
    if not problems:
        raise InvalidError("the file holds no problems")
    return problems


def _examples_in(content: str) -> list[Any] | None:
    """None if the file is to be read as JSON Lines."""
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        if _OPEN_OBJECT.match(content) and error.msg != "Extra data":
            message = f"the file is not valid JSON ({error.msg})"
            raise InvalidError(message, error.lineno, error.colno, damage_hint(error)) from None
        return None
    except (RecursionError, ValueError):
        return None
    document = with_plain_keys(document) if isinstance(document, dict) else {}
    if "text" in document or "examples" not in document:
        return None
    examples = document["examples"]
    if not isinstance(examples, list):
        raise InvalidError('"examples" must be a list')
    return examples


def _from_examples(examples: list[Any]) -> Iterator[tuple[str, Problem]]:
    for number, example in enumerate(examples, start=1):
        place = f"example {number}"
        try:
            if not isinstance(example, dict):
                raise InvalidError('it must be an object with "input" and "target"')
            fields = with_plain_keys(example)
            question = Question(_text(fields, "input"))
            yield place, Problem(str(number), question, _answer(fields, "target"))
        except InvalidError as error:
            raise InvalidError(f"{place}: {error.message}") from None


def _from_lines(content: str) -> Iterator[tuple[str, Problem]]:
    for record in read_records(io.StringIO(content), keep_fields=True):
        if record.error:
            raise record.error
        try:
            yield f"line {record.line}", _problem(record)
        except InvalidError as error:
            raise InvalidError(error.message, record.line, suggestion=error.suggestion) from None
        except LimitError as error:
            message = f"line {record.line}: {error.message}"
            raise LimitError(error.limit, message, error.remedy) from None


def _problem(record: Record) -> Problem:
    fields = record.fields or {}
    question = Question(_text(fields, "text"), record.world)
    if not isinstance(record.category, str | None):
        raise InvalidError('"category" must be a string')
    category = (record.category or "").strip().lower() or None
    name = f"line-{record.line}" if record.id is None else str(record.id)
    require_utf8(name + (category or ""), '"id" or "category"')
    answer, size = _answer(fields, "answer"), _size(fields.get("entities"))
    return Problem(name, question, answer, category, size, stated_reading(fields))


def _text(fields: dict[str, Any], name: str) -> str:
    text = fields.get(name)
    if not isinstance(text, str) or not text.strip():
        fault = "is empty" if isinstance(text, str) else "must be a string"
        raise InvalidError(f'"{name}" {fault if name in fields else "is missing"}')
    if len(text) > MAX_PROBLEM_CHARACTERS:
        raise InvalidError(f'"{name}" is longer than {MAX_PROBLEM_CHARACTERS:,} characters')
    return require_utf8(text, f'"{name}"').replace("\r\n", "\n")


def _answer(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return format(Decimal(str(value)), "f")
    answer = plain_characters(_text(fields, name)).strip()
    return letter[1] if (letter := _BRACKETED_LETTER.fullmatch(answer)) else answer


def _size(entities: object) -> int | None:
    if isinstance(entities, list) and all(isinstance(name, str) for name in entities):
        return len(entities) or None
    if entities is None or (type(entities) is int and entities > 0):
        return entities
    raise InvalidError('"entities" must be a count or a list of names')
