import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from vfr_fast.routing import Alphabet, Dfa, Router, TokenClass
from vfr_fast.routing.drawing import to_dot

NAMES = ('a"];b', "\\N\\", "&lt;é>")
SHAPES = ("number", "operator", "word")
ROUTER = Router(
    Alphabet(map(TokenClass, NAMES, SHAPES)),
    {"arithmetic": Dfa([[1, 3, 0], [3, 2, 3], [1, 3, 3], [3, 3, 3]], [1])},
)


def arrows(dot, containing=""):
    lines = (line for line in dot.splitlines() if "->" in line and containing in line)
    return {line.split("[")[0].replace("arithmetic_", "").strip(" ;") for line in lines}


def test_the_state_that_rejects_everything_is_left_out():
    assert arrows(to_dot(ROUTER)) == {"start -> 0", "0 -> 0", "0 -> 1", "1 -> 2", "2 -> 1"}


def test_a_texts_path_is_marked():
    assert arrows(to_dot(ROUTER, "1 + +"), "red") == {"0 -> 1", "1 -> 2", "2 -> 3"}


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_any_name_as_it_is():
    dot = to_dot(ROUTER, "1 + 2").encode()
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, check=True)
    assert not drawn.stderr
    assert set(NAMES) <= set(ElementTree.fromstring(drawn.stdout).itertext())


def test_only_a_large_router_gets_the_quick_layout():
    assert "splines=line" in to_dot(Router.shipped())
    assert "splines" not in to_dot(ROUTER)
