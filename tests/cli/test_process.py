"""Pipes, signals and terminals."""

import json
import os
import pty
import select
import signal
import time
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.solving import kernels

PATIENCE = 60


def first_result(process):
    process.stdin.write(Path("problems.jsonl").read_bytes().splitlines(keepends=True)[0])
    process.stdin.flush()
    assert select.select([process.stdout], [], [], PATIENCE)[0]
    return json.loads(process.stdout.readline())


def test_batch_answers_before_its_input_ends_and_stops_at_ctrl_c(spawn):
    process = spawn("batch", "-")
    assert first_result(process)["id"] == "shelf"
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == 130
    assert process.stderr.read() == b"vfr: interrupted\n"


@pytest.mark.parametrize(
    "arguments", [("batch", "problems.jsonl"), ("solve", "pipeline.vfr"), ("--help",)]
)
def test_a_closed_pipe_ends_quietly(spawn, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    process = spawn(*arguments, stdout=writing)
    os.close(writing)
    assert process.wait(PATIENCE) == 141
    assert process.stderr.read() == b""


def test_progress_and_a_tally_go_to_a_terminal(spawn):
    screen, terminal = pty.openpty()
    process = spawn("batch", "problems.jsonl", stderr=terminal)
    assert len(process.communicate(timeout=PATIENCE)[0].splitlines()) == 3
    shown = b""
    while select.select([screen], [], [], 0.2)[0]:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"100%" in shown
    assert b"3 problems, 1 answered, 1 ambiguous, 1 unsat" in shown


def test_a_name_that_the_locale_lacks_is_escaped(spawn):
    process = spawn("solve", "-", env={**os.environ, "PYTHONIOENCODING": "latin-1"})
    printed, _ = process.communicate('entities("é", "李"). before("é", "李").'.encode(), PATIENCE)
    assert printed.startswith(b"Answer: \xe9 > \\u674e\n")


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize("control", ["\x1b]0;title\x07", "\x9b2J", "\x08", "\x7f", "\u202e"])
def test_control_characters_in_the_input_never_reach_the_terminal(run, control, flags):
    name = f"a{control}"
    program = {"entities": [name, "b"], "constraints": [{"op": "before", "args": [name, "b"]}]}
    Path("program.json").write_text(json.dumps(program))
    problem = Path("race.txt").read_text().replace("Ben finished", f"Ben {control} finished")
    for outcome in (
        run("ask", problem, *flags),
        run("solve", "program.json", *flags),
        run("solve", "-", *flags, stdin=f"entities(a). {control}"),
        run("verify", "program.json", f"b > {name}", *flags),
        run("verify", "program.json", f"b > {name}{name}", *flags),
        run("batch", "-", stdin=json.dumps({"id": name, "text": problem})),
        run("batch", "problems.jsonl", "-o", f"{name}/out"),
    ):
        assert outcome.output
        assert outcome.output.replace("\n", "").isprintable()


def test_a_bug_is_one_line_and_not_a_verdict(run, monkeypatch):
    monkeypatch.setattr(vfr, "solve", lambda *arguments, **options: 1 / 0)
    outcome = run("solve", "pipeline.vfr")
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert outcome.stderr.startswith("vfr: internal error: ZeroDivisionError")


def test_info_names_the_kernels_in_use(run):
    facts = dict(line.split(":", 1) for line in run("info").stdout.splitlines())
    assert facts["Kernels"].split()[0] == kernels()[0]
    assert run("--version").stdout == f"vfr-fast {facts['vfr-fast'].strip()}\n"
