import json
import os
import pty
import select
import shutil
from pathlib import Path

import pytest

from vfr_fast.evaluation import report
from vfr_fast.evaluation.store import Store

pytest.importorskip("scipy")
pytest.importorskip("matplotlib")

FIXTURES = Path(__file__).parents[1] / "evaluation" / "fixtures"
COMMAND = ("eval", "precedence:n=3,count=3", "--methods", "rules", "-o", "run")


@pytest.fixture
def no_report(monkeypatch):
    """The plots take most of a small run's time."""
    monkeypatch.setattr(report, "write", lambda *arguments: ["table"])


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_a_run_prints_a_table_and_writes_its_report(run):
    outcome = run(*COMMAND, "--methods", "Rules, auto,rules", "--timeout", "inf")
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert "auto" in outcome.stdout
    assert json.loads(Path("run/summary.json").read_text())["rules"]["accuracy"] == 1
    assert Path("run/records.jsonl").read_text().count("\n") == 6


def test_a_finished_run_of_version_1_is_reported_without_its_model(run):
    shutil.copytree(FIXTURES / "run_1", "run")
    before = contents("run")
    flags = ("--methods", "rules,direct", "--model", "guesser", "-o", "run")
    assert run("eval", str(FIXTURES / "run_1.jsonl"), *flags).exit_code == 0
    assert before.items() < contents("run").items()
    assert json.loads(Path("run/summary.json").read_text())["direct"]["accuracy"] == 0


@pytest.mark.parametrize(
    ("flags", "change"),
    [
        (("--methods", "rules,auto"), "methods was rules and is now rules,auto"),
        (("--seed", "1"), "seed was 0 and is now 1"),
        (("--limit", "2"), "limit was none and is now 2"),
        (("--score", "order"), "score was option and is now order"),
        (("--world", "closed"), "world was none and is now closed"),
        (("--answer-tokens", "9"), "caps.answer was 128 and is now 9"),
        (("--rounds", "1"), "rounds was 3 and is now 1"),
        (("--timeout", "5"), "timeout was 60.0 and is now 5.0"),
        (("--model", "./race.txt"), "the model changed"),
    ],
)
def test_a_changed_configuration_is_refused_by_name(run, no_report, flags, change):
    assert run(*COMMAND).exit_code == 0
    before = contents("run")
    outcome = run(*COMMAND, *flags)
    assert outcome.exit_code == 2
    assert change in outcome.stderr
    assert contents("run") == before


def test_files_are_known_by_their_contents(run, no_report):
    shutil.copy(FIXTURES / "run_1.jsonl", "a.jsonl")
    shutil.copy("a.jsonl", "b.jsonl")
    Path("a.gguf").write_text("weights")
    Path("b.gguf").write_text("weights")
    first = ("eval", "a.jsonl", *COMMAND[2:], "--model", "a.gguf")
    assert run(*first).exit_code == 0
    moved = ("eval", "b.jsonl", *COMMAND[2:], "--model", "b.gguf")
    assert run(*moved, "--workers", "2", "--power-log", "race.txt").exit_code == 0
    Path("a.gguf").write_text("changed")
    assert "the model changed" in run(*first).stderr
    Path("b.jsonl").write_text(Path("a.jsonl").read_text().replace("Ben", "Bo"))
    assert "the problems changed" in run(*moved).stderr


@pytest.mark.parametrize("name", ["notes.txt", "config.json", "records.jsonl"])
def test_a_folder_of_other_files_is_left_alone(run, name):
    Path("run").mkdir()
    Path("run", name).write_text('{"version": 1}')
    outcome = run(*COMMAND)
    assert outcome.exit_code == 2
    assert "not a run of vfr eval" in outcome.stderr
    assert contents("run") == {name: b'{"version": 1}'}


def test_two_runs_cannot_share_a_folder(run, no_report):
    with Store(Path("run")):
        assert "another run is using run" in run(*COMMAND).stderr
    assert run(*COMMAND).exit_code == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--methods", "rule"), "did you mean 'rules'?"),
        (("--methods", ","), "no method is named"),
        (("--methods", "direct"), "direct needs a model"),
        (("--model", "absent.gguf"), "no model file"),
    ],
)
def test_a_mistake_does_not_spoil_the_folder(run, no_report, flags, cause):
    outcome = run(*COMMAND, *flags)
    assert outcome.exit_code == 2
    assert cause in outcome.stderr
    assert run(*COMMAND).exit_code == 0


def test_progress_goes_to_a_terminal(spawn):
    screen, terminal = pty.openpty()
    process = spawn(*COMMAND, stderr=terminal)
    process.communicate(timeout=120)
    shown = b""
    while b"3/3" not in shown and select.select([screen], [], [], 60)[0]:
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"3/3" in shown
