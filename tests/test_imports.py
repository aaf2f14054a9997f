"""Imports point one way, and the heavy ones wait until they are used."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "vfr_fast"

# A part may import those of later rows. `__init__` is the package's public face.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"evaluation"},
    {"__init__"},
    {"workloads", "sudoku"},
    {"pipeline"},
    {"reading", "certifying", "routing"},
    {"models", "solving"},
    {"program"},
    {"_core", "inputs"},
    {"limits", "arguments"},
    {"errors", "children", "files"},
]
FORBIDDEN = {
    ("solving", "reading"),
    ("solving", "models"),
    ("certifying", "models"),
    ("reading", "solving"),
}
HEAVY = {"numpy", "llama_cpp", "gguf", "huggingface_hub", "jinja2", "tqdm", "sympy", "numba"}

DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_parts(path):
    """Every part of the package that a file imports, wherever in the file it does so."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    names = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    for top, _, rest in (name.partition(".") for name in names):
        if top == PACKAGE.name:
            part = rest.partition(".")[0]
            yield part if part in DEPTH else "__init__"


def test_every_part_has_a_layer():
    assert {part_of(path) for path in PACKAGE.rglob("*.py")} == DEPTH.keys()


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(ROOT)} imports {used}"
        for path in PACKAGE.rglob("*.py")
        for used in set(imported_parts(path)) - {part_of(path)}
        if DEPTH[used] <= DEPTH[part_of(path)] or (part_of(path), used) in FORBIDDEN
    ]
    assert not wrong


def modules_loaded_by(*arguments):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from vfr_fast.cli import main; main()"
    )
    command = [sys.executable, "-c", script, *arguments]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    return set(process.stderr.split())


def test_help_loads_no_stage():
    loaded = modules_loaded_by("--help")
    assert "click" in loaded
    assert not loaded & {*HEAVY, "pydantic"}


@pytest.mark.parametrize(
    "arguments", [("ask", "-f", "examples/race.txt"), ("batch", "examples/problems.jsonl")]
)
def test_reading_by_rules_loads_nothing_heavy(arguments):
    loaded = modules_loaded_by(*arguments)
    assert "vfr_fast.reading" in loaded
    assert not loaded & HEAVY


def test_solving_a_program_loads_no_reader():
    loaded = modules_loaded_by("solve", "examples/pipeline.vfr")
    assert "vfr_fast.solving" in loaded
    assert not loaded & {*HEAVY, "vfr_fast.reading"}
