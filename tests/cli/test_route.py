import json
from pathlib import Path

import pytest

from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

SMALL = ("--router", str(Path(__file__).parents[1] / "routing" / "fixtures" / "version_1.json"))


def test_tokens_and_the_decision_are_shown(run):
    result = run("route", "What is $2 + 3?", *SMALL)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "  What  TEXT",
        "  is    TEXT (not kept)",
        "  $     -",
        "  2     NUM",
        "  +     OP",
        "  3     NUM",
        "  ?     END (not kept)",
        "Classes:  TEXT NUM OP NUM",
        "Accepted: arithmetic",
        "Rejected: ordering",
        "Category: arithmetic",
    ]


def test_json_lists_every_dfa_that_accepts(run):
    fields = json.loads(run("route", "1+1 after", "--json", *SMALL).stdout)
    assert fields.pop("tokens")[1] == {"text": "+", "class": "OP", "kept": True}
    assert fields == {
        "category": "ordering",
        "accepted": ["ordering", "arithmetic"],
        "classes": ["NUM", "OP", "NUM", "RANK"],
    }


def test_a_file_and_standard_input_with_the_shipped_router(run):
    from_file = run("route", "-f", "race.txt").stdout
    assert from_file.endswith("Category: ordering\n")
    saved = Path("race.txt").read_text().replace("\n", "\r\n").encode("utf-8-sig")
    assert run("route", stdin=saved).stdout == from_file


def test_the_default_and_the_cut_are_pointed_out(run):
    assert run("route", "", *SMALL).stdout.endswith("Category: word (the default)\n")
    assert "(cut at 15)" in run("route", "1 + " * 20, *SMALL).stdout


def test_control_characters_do_not_reach_the_terminal(run):
    assert "\x9b" not in run("route", "1 \x9b2J", *SMALL).stdout


def test_graphviz_goes_to_standard_output_or_a_file(run):
    graph = run("route", *SMALL, "--dot").stdout
    assert graph.startswith("digraph") and "color=red" not in graph
    assert run("route", "--dot", "all.dot", *SMALL).stdout == ""
    assert Path("all.dot").read_text() == graph
    assert "Category: arithmetic" in run("route", "1 + 1", "--dot", "one.gv", *SMALL).stdout
    assert "color=red" in Path("one.gv").read_text()


@pytest.mark.parametrize(
    ("arguments", "stdin", "complaint"),
    [
        (("1", "-f", "race.txt"), None, "not both"),
        (("race.txt",), None, "put -f before it"),
        ((), b"caf\xe9", "not UTF-8"),
        (("1" * (MAX_PROBLEM_CHARACTERS + 1),), None, "longer than"),
        (("1", "--router", "missing.json"), None, "does not exist"),
        (("1", "--router", "problems.jsonl"), None, "not a router file"),
        (("--dot", "1 + 1"), None, "Put any TEXT before --dot"),
        (("1", "--json", "--dot"), None, "give --dot a FILE"),
        (("--dot", "missing/all.dot"), None, "No such file"),
    ],
)
def test_mistakes(run, arguments, stdin, complaint):
    result = run("route", *arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (2, "")
    assert complaint in result.stderr
