"""The public names and their arguments are those of docs/python.md, no more and no fewer."""

import inspect
import re
from operator import attrgetter
from pathlib import Path

import vfr_fast as vfr

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
CALLS = dict(re.findall(r"`([\w.]+)\(([^)`]*)\)`", PAGE))


def arguments_of(function):
    names = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in names:
            names.append("*")
        if parameter.name != "self":
            names.append(parameter.name)
    return ", ".join(names)


def test_every_public_name_is_on_the_page():
    public = {*vfr.__all__, *(f"sudoku.{name}" for name in vfr.sudoku.__all__)} - {"sudoku"}
    assert public <= set(re.findall(r"`([\w.]+)[`(]", PAGE))


def test_every_public_function_is_listed_with_its_arguments():
    assert {name for name in vfr.__all__ if name.islower()} - {"sudoku"} <= CALLS.keys()
    assert {name: arguments_of(attrgetter(name)(vfr)) for name in CALLS} == CALLS
