import json
import os
from pathlib import Path

import pytest

import vfr_fast as vfr
from vfr_fast.inputs.records import MAX_LINE_CHARACTERS

TEXT = "There are two runners: Ana and Ben. Ana finished before Ben. Who finished last?"
GOOD = json.dumps({"id": "good", "text": TEXT}).encode()
EXAMPLES = [("shelf", "answered"), ("tie", "ambiguous"), ("cycle", "unsat")]


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def verdicts(text):
    return [(result["id"], result["status"]) for result in results(text)]


def test_one_result_a_line_in_order(run):
    outcome = run("batch", "problems.jsonl")
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert verdicts(outcome.stdout) == EXAMPLES


def test_the_output_may_be_a_file(run):
    Path("out.jsonl").write_text("old\n" * 10_000)
    assert run("batch", "problems.jsonl", "-o", "out.jsonl").stdout == ""
    assert verdicts(Path("out.jsonl").read_text()) == EXAMPLES
    assert run("batch", "-", "-o", "out.jsonl", stdin="").exit_code == 0
    assert Path("out.jsonl").read_text() == ""


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n \n"])
def test_a_file_as_another_system_saves_it(run, line_end):
    text = Path("problems.jsonl").read_text().strip().replace("\n", line_end)
    assert verdicts(run("batch", "-", stdin=text.encode("utf-8-sig")).stdout) == EXAMPLES


@pytest.mark.parametrize(
    ("line", "identifier", "cause"),
    [
        (b"My problems", None, "not valid JSON"),
        (b'{"text": "cut of', None, "not valid JSON"),
        (b'["text"]', None, "not a JSON object"),
        (b'{"id": 7}', 7, '"text" is missing'),
        (b'{"id": 0, "text": null}', 0, "must be a string"),
        (b'{"id": NaN, "text": "a"}', None, '"id"'),
        (b'{"id": "w", "text": "a", "world": "flat"}', "w", '"world"'),
        (b'{"text": "caf\xe9"}', None, "not UTF-8"),
        (b'{"text": "\\ud800"}', None, "surrogate"),
    ],
)
def test_a_bad_line_gets_its_own_result_and_the_rest_go_on(run, line, identifier, cause):
    outcome = run("batch", "-", stdin=b"\n".join([GOOD, b"", line, GOOD]))
    assert outcome.exit_code == 0
    good = ("good", "answered")
    assert verdicts(outcome.stdout) == [good, (identifier, "invalid"), good]
    error = results(outcome.stdout)[1]["evidence"]["error"]
    assert error["line"] == 3
    assert cause in error["message"]


@pytest.mark.parametrize(("unit", "count"), [(b"x", 3 * MAX_LINE_CHARACTERS), (b"[", 1_000_000)])
def test_a_line_past_a_limit_is_one_result(run, unit, count):
    outcome = run("batch", "-", stdin=unit * count + b"\n" + GOOD)
    assert verdicts(outcome.stdout) == [(None, "limit"), ("good", "answered")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_named_as_the_cause(run, indent):
    outcome = run("batch", "-", stdin=json.dumps([{"text": TEXT}], indent=indent))
    assert "not a JSON array" in results(outcome.stdout)[0]["evidence"]["error"]["suggestion"]


def test_other_fields_are_ignored(run):
    record = {"text": TEXT, "answer": "Ana", "category": "sudoku", "status": "unsat"}
    (result,) = results(run("batch", "-", stdin=json.dumps(record)).stdout)
    assert (result["id"], result["answer"], result["category"]) == (None, "Ben", "ordering")


def test_a_records_own_world_wins(run, monkeypatch):
    worlds, ask = [], vfr.Engine.ask

    def spy(engine, text, world):
        worlds.append(world)
        return ask(engine, text, world=world)

    monkeypatch.setattr(vfr.Engine, "ask", spy)
    records = [{"text": TEXT, "world": "Open"}, {"text": TEXT}]
    run("batch", "-", "--world", "closed", stdin="\n".join(map(json.dumps, records)))
    assert worlds == ["open", "closed"]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_input_is_never_written_over(run, link):
    before = Path("problems.jsonl").read_bytes()
    if link:
        link("problems.jsonl", "alias")
    outcome = run("batch", "problems.jsonl", "-o", "alias" if link else "./problems.jsonl")
    assert outcome.exit_code == 2
    assert "the output is the input" in outcome.stderr
    assert Path("problems.jsonl").read_bytes() == before


def test_nor_through_a_redirection(spawn):
    path = Path("problems.jsonl")
    before = path.read_bytes()
    with path.open() as source, path.open("a") as sink:
        assert spawn("batch", "-", "-o", path, stdin=source).wait(60) == 2
        assert spawn("batch", path, stdout=sink).wait(60) == 2
    assert path.read_bytes() == before


def test_a_missing_model_leaves_old_results_whole(run):
    Path("out.jsonl").write_text("old\n")
    flags = ("--reader", "model", "--model", "absent.gguf", "-o", "out.jsonl")
    outcome = run("batch", "problems.jsonl", *flags)
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (2, 1)
    assert Path("out.jsonl").read_text() == "old\n"


def test_an_output_that_cannot_be_opened_is_named(run):
    outcome = run("batch", "problems.jsonl", "-o", "absent/out.jsonl")
    assert outcome.exit_code == 2
    assert outcome.stderr == "vfr: absent/out.jsonl: No such file or directory\n"
