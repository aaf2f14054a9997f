import json
import select
import signal
from pathlib import Path

import pytest

import vfr_fast.routing


def untimed(outcome):
    assert outcome.exit_code == 0, outcome.stderr
    return [{**json.loads(line), "usage": None} for line in outcome.stdout.splitlines()]


def test_workers_and_a_cluster_give_the_same_batch(run, cluster):
    lines = (Path("problems.jsonl").read_text() + "not JSON\n") * 12
    alone = untimed(run("batch", "-", stdin=lines))
    assert len(alone) == 48
    assert untimed(run("batch", "-", "--workers", "2", stdin=lines)) == alone
    # The cluster's workers are in another folder, where this path leads nowhere.
    shipped = Path(vfr_fast.routing.__file__).with_name("router.json")
    Path("mine.json").write_bytes(shipped.read_bytes())
    flags = ("--scheduler", cluster, "--router", "mine.json")
    assert untimed(run("batch", "-", *flags, stdin=lines)) == alone


def test_workers_answer_before_the_input_ends_and_stop_at_ctrl_c(spawn):
    process = spawn("batch", "-", "--workers", "2")
    process.stdin.write(Path("problems.jsonl").read_bytes().splitlines(keepends=True)[0])
    process.stdin.flush()
    assert select.select([process.stdout], [], [], 60)[0]
    assert json.loads(process.stdout.readline())["id"] == "shelf"
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert process.stderr.read() == b"vfr: interrupted\n"  # It ends only once the workers have.


def test_a_workers_error_is_one_line_and_leaves_old_results_whole(run):
    Path("out").write_text("old\n")
    flags = ("--reader", "model", "--model", "absent.gguf", "-o", "out", "--workers", "2")
    outcome = run("batch", "problems.jsonl", *flags)
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (2, 1)
    assert Path("out").read_text() == "old\n"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(("--workers", "2"), "not both"), ((), "cannot reach a Dask scheduler")],
)
def test_a_scheduler_that_cannot_be_used(run, flags, cause):
    pytest.importorskip("distributed")
    outcome = run("batch", "problems.jsonl", "--scheduler", "no-protocol://127.0.0.1", *flags)
    assert outcome.exit_code == 2
    assert cause in outcome.stderr
