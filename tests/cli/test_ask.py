import json
from pathlib import Path

import pytest

from vfr_fast.limits import MAX_PROBLEM_CHARACTERS

CAST = "There are three runners: Ana, Ben, and Cleo. Ana finished before Ben. "
ANSWERED = CAST + "Ben finished before Cleo. Who finished last?"
AMBIGUOUS = CAST + "Ana finished before Cleo. Who finished last?"
UNSAT = CAST + "Ben finished before Ana. Cleo finished last. Who finished first?"
UNREAD = CAST + "Ben finished before Cleo. Cleo blorfed Ana. Who finished last?"


def lines(outcome):
    return [" ".join(line.split()) for line in outcome.stdout.splitlines()]


def test_a_person_sees_the_answer_its_trust_and_each_sentence_beside_its_reading(run):
    outcome = run("ask", ANSWERED)
    assert lines(outcome)[0] == "Answer: Cleo"
    assert lines(outcome)[2].startswith("Trust: certified")
    assert "Ana finished before Ben. | before(Ana, Ben)" in lines(outcome)
    assert "Ben finished before Cleo. | before(Ben, Cleo)" in lines(outcome)
    assert "| entities(Ana, Ben, Cleo)" in outcome.stdout
    assert "Who finished last? | ?- at(" in "\n".join(lines(outcome))


@pytest.mark.parametrize(
    ("text", "status", "exit_status", "shown"),
    [
        (ANSWERED, "answered", 0, "Cleo"),
        (AMBIGUOUS, "ambiguous", 1, "Ana > Cleo > Ben"),
        (UNSAT, "unsat", 1, "Conflict:"),
        (UNREAD, "unread", 1, "The rest alone would give: Cleo"),
        (" \n", "invalid", 2, "empty"),
        ("a" * (MAX_PROBLEM_CHARACTERS + 1), "limit", 1, f"{MAX_PROBLEM_CHARACTERS:,}"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_each_status(run, text, status, exit_status, shown):
    plain, as_json = run("ask", stdin=text), run("ask", "--json", stdin=text)
    assert plain.exit_code == as_json.exit_code == exit_status
    assert plain.stderr == as_json.stderr == ""
    assert plain.stdout.lower().startswith(status.removesuffix("ed"))
    assert shown in plain.stdout
    result = json.loads(as_json.stdout)
    assert result["status"] == status
    assert result["answer"] == ("Cleo" if status == "answered" else None)
    assert {"claim", "trust", "category", "program", "evidence"} < result.keys()
    usage = {"model", "model_calls", "prompt_tokens", "completion_tokens", "seconds"}
    assert result["usage"].keys() == usage


def test_text_file_and_standard_input_are_the_same(run):
    text = Path("race.txt").read_text()
    expected = run("ask", text).stdout
    assert expected.startswith("Answer: Cleo\n")
    for arguments in (["-f", "race.txt"], ["-f", "-"], ["-"], []):
        assert run("ask", *arguments, stdin=text).stdout == expected


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_a_file_as_another_system_saves_it(run, line_end):
    text = Path("race.txt").read_text().replace("\n", line_end)
    Path("saved.txt").write_bytes(text.encode("utf-8-sig"))
    assert run("ask", "-f", "saved.txt").stdout == run("ask", "-f", "race.txt").stdout


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(run, encoding):
    outcome = run("ask", stdin=ANSWERED.replace("Cleo", "Cléo").encode(encoding))
    assert outcome.exit_code == 2
    assert "not UTF-8" in outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([ANSWERED, "-f", "race.txt"], "not both"),
        (["race.txt"], "put -f before it"),
        (["-f", "absent.txt"], "does not exist"),
        (["-f", "."], "is a directory"),
        ([ANSWERED, "--timeout", "0"], "positive"),
        ([ANSWERED, "--timeout", "nan"], "positive"),
        ([ANSWERED, "--reader", "oracle"], "--reader"),
        ([ANSWERED, "--reader", "model"], "model"),
        ([UNREAD, "--model", "smollm2-135m"], "run `"),
    ],
)
def test_a_usage_error_goes_to_standard_error(run, arguments, cause):
    outcome = run("ask", *arguments)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr


def test_the_rules_never_load_a_model(run):
    outcome = run("ask", UNREAD, "--reader", "rules", "--model", "absent.gguf", "--json")
    assert json.loads(outcome.stdout)["status"] == "unread"


def test_a_certified_answer_passes_any_min_trust(run):
    outcome = run("ask", ANSWERED, "--min-trust", "certified", "--world", "closed")
    assert lines(outcome)[0] == "Answer: Cleo"


@pytest.mark.parametrize(
    ("text", "answer"),
    [("-3^2", "-9"), ("-(1+2)", "-3"), ("-x + 3 = 5", "-2"), ("-x=5", "-5"), ("- 2 + 5", "3")],
)
def test_a_text_may_start_with_a_minus(run, text, answer):
    for arguments in ([text, "--json"], ["--timeout", "5", "--json", text]):
        assert json.loads(run("ask", *arguments).stdout)["answer"] == answer
    assert run("route", text).exit_code == 0


def test_a_mistyped_flag_is_not_taken_for_the_text(run):
    assert "No such option" in run("ask", "--jsno").stderr
    assert "positive" in run("ask", "--timeout", "-1", "2+2").stderr
