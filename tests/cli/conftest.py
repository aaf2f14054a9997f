import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from vfr_fast.cli import main


@pytest.fixture(autouse=True)
def own_folder(tmp_path_factory, monkeypatch):
    """Each test runs in a new folder that holds the examples, and sees no pulled model."""
    folder = tmp_path_factory.mktemp("work")
    for example in (Path(__file__).parents[2] / "examples").glob("*.*"):
        (folder / example.name).write_bytes(example.read_bytes())
    monkeypatch.chdir(folder)
    monkeypatch.setenv("VFR_CACHE", str(folder / "cache"))


@pytest.fixture
def run():
    """Runs `vfr` in this process."""

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture
def spawn():
    """Starts `vfr` as a process, for what needs real pipes, terminals or signals."""
    started = []

    def start(*arguments, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "vfr_fast", *arguments]
        started.append(subprocess.Popen(command, **(pipes | streams)))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        for stream in filter(None, (process.stdin, process.stdout, process.stderr)):
            stream.close()
