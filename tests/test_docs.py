"""The examples in the README and the docs run, and print what the page says.

In a `console` block, each `$ vfr ...` line is run by the shell and followed by its output, in which
`...` stands for anything. On a page that imports the package, each `python` block is run, as a
doctest if it has prompts; elsewhere it is an excerpt of the source. A `prolog` block is a whole
program. Commands that need a model or the network go in blocks of other kinds.
"""

import doctest
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language, holding=""):
    pages = [page for page in PAGES if any(holding in block for block in blocks(page, language))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def folder_with_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    command = tmp_path / ".venv" / "bin" / "vfr"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m vfr_fast "$@"\n')
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(command.parent), prepend=os.pathsep)
    monkeypatch.setenv("VFR_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pages_with("console")
def test_commands_print_what_is_shown(page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            if not re.search(r"(^|[ /])vfr ", command):
                continue
            process = subprocess.run(command, shell=True, input="", capture_output=True, text=True)
            printed = process.stdout + process.stderr
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), (command, printed)


@pages_with("python", holding="vfr_fast")
def test_python_runs(page):
    names = {}
    for block in blocks(page, "python"):
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert (
                not doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed
            )
            names = test.globs
        else:
            exec(block, names)


@pages_with("prolog")
def test_programs_are_well_formed(page):
    for block in blocks(page, "prolog"):
        assert vfr.solve(block).status != "invalid", block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_every_command_and_flag_is_documented():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in main.commands.items():
        assert f"vfr {name}" in manual
        for parameter in command.params:
            assert all(flag in manual for flag in parameter.opts if flag.startswith("-"))


def test_the_library_example(capsys):
    runpy.run_path("examples/library.py")
    assert capsys.readouterr().out == "wash > dry > fold\nbreaks before(wash, dry)\n"
