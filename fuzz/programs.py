"""Program text and JSON: parsed, printed, parsed again, and solved."""

from typing import Any
from unittest.mock import patch

from fuzz import TIMEOUT, Kind, seeds
from fuzz.results import check_result
from vfr_fast import InvalidError, LimitError, Program, solve
from vfr_fast.program import parser

_MOST_SOLVED = 10_000  # entities; a few characters of JSON can ask for millions


def kinds() -> dict[str, Kind]:
    tests = ("tests/program/*.py", "tests/pipeline/test_[gps]*.py", "tests/solving/test_g*.py")
    found = [*seeds.files("examples/*.vfr", "tests/program/fixtures/*"), *seeds.code_blocks()]
    found += seeds.strings(*tests, "tests/certifying/test_proofs.py")
    texts = seeds.distinct(each for each in found if ")." in each or each.startswith("{"))
    programs = [each for each in map(_outcome, texts) if isinstance(each, Program)]
    stored = [each.model_copy(update={"source": None}).to_json() for each in programs[::2]]
    stored += [each.to_json() for each in programs[1::2]]
    return {"text": Kind(check, texts), "json": Kind(check, seeds.distinct(stored))}


def check(source: str) -> None:
    program = _outcome(source)
    with (
        patch.object(parser, "read_plain_statements", lambda source, offset, *lists: offset),
        patch.object(parser, "read_plain_names", lambda source, offset: None),
    ):
        assert _outcome(source) == program, "the short cut and the parser differ"
    if not isinstance(program, Program) or program.size > _MOST_SOLVED:
        return
    assert Program.parse(program.to_json()) == program
    text = program.to_text()
    printed = Program.parse(text)
    assert printed.to_text() == text
    if not source.lstrip().startswith("{"):  # JSON can say a thing in ways that text cannot.
        assert _without_places(printed.to_dict()) == _without_places(program.to_dict())
    result, again = solve(program, timeout=TIMEOUT), solve(printed, timeout=TIMEOUT)
    check_result(result)
    if "limit" not in (result.status, again.status):
        assert result.status == again.status
        assert result.claim != "entailed" or result.answer == again.answer


def _outcome(source: str) -> Program | str:
    try:
        return Program.parse(source)
    except (InvalidError, LimitError) as error:
        return str(error)


def _without_places(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_places(value[key]) for key in value.keys() - {"span", "source"}}
    return list(map(_without_places, value)) if isinstance(value, list) else value
