import json
from pathlib import Path

import pytest
from full_disk import room_for

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


def ids(path):
    text = Path(path).read_text()
    assert text.endswith("\n")
    return [json.loads(line)["id"] for line in text.splitlines()]


@needs_dev_full
def test_the_error_is_one_line_that_names_the_file(run):
    outcome = run("batch", "problems.jsonl", "-o", "/dev/full")
    assert (outcome.exit_code, outcome.stderr) == (2, "vfr: /dev/full: No space left on device\n")


@needs_dev_full
def test_the_status_is_no_verdict_though_the_error_cannot_be_printed(spawn):
    with Path("/dev/full").open("wb") as full:
        assert spawn("ask", "What is 1 + 1?", stdout=full, stderr=full).wait(60) == 2


def test_batch_keeps_whole_lines_and_the_old_results(run):
    run("batch", "problems.jsonl", "-o", "old")
    Path("old").chmod(0o600)
    old = Path("old").read_bytes()
    with room_for(len(old) - 100):
        fresh, again = [run("batch", "problems.jsonl", "-o", name) for name in ("new", "old")]
    assert (fresh.exit_code, fresh.stderr) == (2, "vfr: new: File too large\n")
    assert again.exit_code == 2
    assert "old is unchanged; the results so far are in old.partial" in again.stderr
    assert ids("new") == ids("old.partial") == ["shelf", "tie"]
    assert Path("old").read_bytes() == old

    assert run("batch", "old.partial", "-o", "old").exit_code == 2
    Path("link").symlink_to("old")
    assert run("batch", "-", "-o", "link", stdin='{"id": 7, "text": "1 + 1"}').exit_code == 0
    assert (ids("old"), Path("old").stat().st_mode & 0o777) == ([7], 0o600)
    assert not Path("old.partial").exists()


@pytest.mark.parametrize(
    "arguments", [("route", "--dot"), ("learn", "labelled.jsonl", "--method", "rpni", "-o")]
)
def test_a_file_that_cannot_be_replaced_is_left_whole(run, arguments):
    Path("old.dot").write_text("old")
    before = set(Path().iterdir())
    with room_for(100):
        outcome = run(*arguments, "old.dot")
    assert (outcome.exit_code, outcome.stderr) == (2, "vfr: old.dot: File too large\n")
    assert Path("old.dot").read_text() == "old"
    assert set(Path().iterdir()) == before
