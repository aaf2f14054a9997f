import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from vfr_fast.routing import Router
from vfr_fast.routing.router import SHIPPED

ROOT = Path(__file__).parents[3]
PUBLIC = [
    *("bbh_logical_deduction", "bigbench_logic_grid", "deepmind_mathematics", "gridpuzzle"),
    *("gsm8k_train", "prontoqa", "proofwriter_owa_dev", "ruletaker_cwa", "ruletaker_pararules"),
]


def share_right(file):
    records = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    route = Router.shipped().route
    return sum(route(each["text"]) == each["category"] for each in records) / len(records)


@pytest.mark.skipif(not os.environ.get("CI"), reason="takes half a minute; set CI=true to run it")
def test_the_build_command_reproduces_the_shipped_router(tmp_path):
    command = [sys.executable, ROOT / "training/routing/build.py", tmp_path / "router.json"]
    subprocess.run(command, check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert (tmp_path / "router.json").read_bytes() == SHIPPED.read_bytes()


def test_held_out_queries_are_routed():
    assert share_right(ROOT / "training/routing/held_out.jsonl") >= 0.98


@pytest.mark.parametrize("name", PUBLIC)
def test_public_problems_are_routed(name):
    file = ROOT.parent / "shared" / "data" / f"{name}.jsonl"
    if not file.exists():
        pytest.skip("the public data is not beside the checkout")
    assert share_right(file) >= 0.99
