import json
from pathlib import Path

import pytest

from vfr_fast.routing import Router

GOOD = '{"text": "2 + 2", "category": "arithmetic"}\n'


@pytest.mark.parametrize("method", ["lstar", "rpni"])
def test_writes_a_router_and_lists_the_misroutes(run, method):
    result = run("learn", "labelled.jsonl", "-o", "mine.json", "--method", method)
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-2:] == [
        "Wrote mine.json: 1 misroute in 10 examples.",
        "line 10: word, routed to arithmetic (same token classes as line 1): What is 30 * (2 + 9)?",
    ]
    assert Router.load("mine.json").route("Solve 2x + 1 = 7.") == "algebra"


def test_a_file_as_users_save_it_gives_the_same_router(run):
    records = map(json.loads, Path("labelled.jsonl").read_text().splitlines())
    lines = [json.dumps(each | {"category": f" {each['category'].title()}"}) for each in records]
    Path("messy.jsonl").write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    run("learn", "labelled.jsonl", "-o", "clean.json")
    assert "line 19: word" in run("learn", "messy.jsonl", "-o", "messy.json").stdout
    assert Path("messy.json").read_bytes() == Path("clean.json").read_bytes()


def test_reads_standard_input(run):
    assert run("learn", "-", "-o", "mine.json", stdin=GOOD).exit_code == 0
    assert list(Router.load("mine.json").dfas) == ["arithmetic"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a"}', 'line 3: "category" is missing'),
        ('{"text": "a", "category": 1}', 'line 3: "category" must be a string'),
        ('{"text": "a", "category": "algerba"}', "line 3: unknown category 'algerba'; did you"),
        ('{"text": " ", "category": "word"}', 'line 3: "text" is empty'),
        ('{"category": "word"}', 'line 3: "text" is missing'),
        ("text,category", "line 3, column 1: the line is not valid JSON"),
        (json.dumps({"text": "a" * 200_001, "category": "word"}), "the text on line 3 is longer"),
    ],
    ids=range(7),
)
def test_a_bad_record_is_named_and_the_old_router_kept(run, line, message):
    Path("mine.json").write_text("old")
    result = run("learn", "-", "-o", "mine.json", stdin=f"{GOOD}\n{line}\n")
    assert result.exit_code == 2
    assert message in result.stderr
    assert Path("mine.json").read_text() == "old"


def test_no_examples_is_an_error(run):
    assert "no examples" in run("learn", "-", "-o", "mine.json", stdin="\n").stderr


@pytest.mark.parametrize("output", ["labelled.jsonl", "link.json"])
def test_never_writes_over_its_input(run, output):
    Path("link.json").symlink_to("labelled.jsonl")
    before = Path("labelled.jsonl").read_bytes()
    assert "the output is the input" in run("learn", "labelled.jsonl", "-o", output).stderr
    assert Path("labelled.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--oracle", "model"], "needs --model"),
        (["--budget", "5"], "needs --model"),
        (["--oracle", "features", "--model", "x"], "uses no model"),
        (["--method", "rpni", "--model", "x"], "rpni has no oracle"),
        (["-o", "nowhere/mine.json"], "no folder nowhere"),
        (["-o", "-"], "written to a file"),
    ],
)
def test_flags_that_cannot_be_obeyed_are_refused(run, flags, message):
    result = run("learn", "labelled.jsonl", "-o", "mine.json", *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not Path("mine.json").exists()
