import json
from pathlib import Path

import vfr_fast as vfr


def test_text_and_json_give_the_same_answer(run):
    Path("pipeline.json").write_text(vfr.Program.parse(Path("pipeline.vfr").read_text()).to_json())
    outcome = run("solve", "pipeline.vfr")
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert outcome.stdout.startswith("Answer: clean\n")
    assert run("solve", "pipeline.json").stdout == outcome.stdout


def test_the_program_in_a_result_can_be_solved_again(run):
    asked = json.loads(run("ask", "-f", "race.txt", "--json").stdout)
    solved = json.loads(run("solve", "-", "--json", stdin=json.dumps(asked["program"])).stdout)
    assert solved["answer"] == asked["answer"] == "Cleo"


def test_a_conflict_quotes_only_the_lines_to_blame(run):
    outcome = run("solve", "cycle.vfr")
    assert outcome.exit_code == 1
    assert [line.strip() for line in outcome.stdout.splitlines() if "line " in line] == [
        "line 3: before(design, build)",
        "line 4: before(build, test)",
        "line 6: before(test, design)",
    ]


def test_a_conflict_shows_the_facts_behind_a_derived_constraint(run):
    source = "entities(a, b).\nneeds(a, b).\nbefore(Y, X) :- needs(X, Y).\nposition(a, 1).\n"
    assert "needs(a, b)" in run("solve", "-", stdin=source).stdout


def test_an_invalid_program_gets_a_place_and_a_hint(run):
    outcome = run("solve", "-", stdin="entities(ana, ben).\nbefore(ana, benn).")
    assert outcome.exit_code == 2
    assert outcome.stdout.startswith("Invalid: line 2, column 13: ")
    assert "did you mean 'ben'?" in outcome.stdout


def test_the_timeout_is_a_limit(run):
    outcome = run("solve", "pipeline.vfr", "--timeout", "1e-9")
    assert outcome.exit_code == 1
    assert outcome.stdout.startswith("Limit: ")
    assert "--timeout" in outcome.stdout


def test_a_long_answer_is_whole_and_long_evidence_is_shortened(run):
    names = [f"e{number}" for number in range(200)]
    chain = [f"before({a}, {b})." for a, b in zip(names, names[1:], strict=False)]
    source = f"entities({', '.join(names)}). {' '.join(chain)} ?- order."
    assert run("solve", "-", stdin=source).stdout.startswith(f"Answer: {' > '.join(names)}\n")
    cycle = run("solve", "-", stdin=f"{source} before(e199, e0).").stdout
    assert "and 150 more" in cycle
