"""Imports point one way, and the heavy ones wait until they are used."""

import ast
import subprocess
import sys
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter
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
# Its subfolders are topics, not layers, so only its files are held to one direction.
GROUPED_BY_TOPIC = ("reading", "ordering")
HEAVY = {"numpy", "llama_cpp", "gguf", "huggingface_hub", "jinja2", "tqdm", "sympy", "numba"}

DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def module_of(path):
    """Its place in the package, such as ("models", "cache") or ("models", "__init__")."""
    return path.relative_to(PACKAGE).with_suffix("").parts


MODULES = {module_of(path): path for path in PACKAGE.rglob("*.py")}


@cache
def imports_of(path):
    """Each name that a file imports from the package, anywhere, and whether only for typing."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    tree = ast.parse(path.read_bytes())
    for_typing = {
        statement
        for block in tree.body
        if isinstance(block, ast.If) and ast.unparse(block.test) == "TYPE_CHECKING"
        for statement in block.body
    }
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(alias.name, node) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            found += [(f"{module}.{alias.name}", node) for alias in node.names]
    return [
        (tuple(name.split(".")[1:]), node in for_typing)
        for name, node in found
        if name.partition(".")[0] == PACKAGE.name
    ]


def imported_parts(path):
    for name, _ in imports_of(path):
        yield name[0] if name and name[0] in DEPTH else "__init__"


def imported_modules(path):
    """Those that it needs to run, and that are written in Python."""
    for name, for_typing in imports_of(path):
        choices = (name, (*name, "__init__"), name[:-1], (*name[:-1], "__init__"))
        if not for_typing and (module := next(filter(MODULES.get, choices), None)):
            yield module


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


def test_no_folder_has_a_cycle_among_its_files_and_subfolders():
    uses = defaultdict(set)
    for module, path in MODULES.items():
        for used in set(imported_modules(path)) - {module}:
            fork = next(at for at, name in enumerate(module) if name != used[at])
            if module[:fork] != GROUPED_BY_TOPIC:
                uses[module[: fork + 1]].add(used[: fork + 1])
    assert ("models", "running") in uses[("models", "pulling")]
    TopologicalSorter(uses).prepare()


def test_no_file_imports_itself_by_way_of_others():
    uses = {module: set(imported_modules(path)) - {module} for module, path in MODULES.items()}
    assert ("models", "sources") in uses[("models", "cache")]
    TopologicalSorter(uses).prepare()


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
