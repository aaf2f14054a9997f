import json
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from random_orders import pigeonhole

import vfr_fast as vfr
from vfr_fast.solving.solver import order as core


def quoted(result):
    return [(item["line"], item["text"]) for item in result.evidence["conflict"]]


def test_a_cycle_is_unsat_and_quoted():
    result = vfr.solve(
        "entities(a, b, c, d).\nbefore(a,b).\nbefore(a,d).\nafter(c,b).\nbefore(c,a)."
    )
    assert (result.status, result.answer, result.claim) == ("unsat", None, None)
    assert [line for line, _ in quoted(result)] == [2, 4, 5]
    assert quoted(result)[1][1].startswith("after(c,b)")


def test_two_entities_at_one_position_are_unsat():
    result = vfr.solve("entities(a, b, c).\nposition(a, 2).\nbefore(c, a).\nposition(b, 2).")
    assert (result.status, [line for line, _ in quoted(result)]) == ("unsat", [2, 4])


@pytest.mark.parametrize(
    ("statement", "column"), [("position(a, 3).", 13), ("type(a, s). type_before(s, t).", 28)]
)
def test_a_position_out_of_range_and_an_empty_type_are_invalid(statement, column):
    result = vfr.solve(f"entities(a, b).\n{statement}")
    error = result.evidence["error"]
    assert (result.status, result.trust) == ("invalid", None)
    assert (error["line"], error["column"]) == (2, column)
    assert error["suggestion"]


RULES = """entities(ingest, clean, train).
depends_on(clean, ingest). depends_on(train, clean).
before(X, Y) :- depends_on(Y, X).
"""


def test_rules_give_constraints():
    result = vfr.solve(RULES + "?- order(reverse).")
    assert (result.answer, result.claim) == ("train > clean > ingest", "entailed")
    assert result.order == ["ingest", "clean", "train"]


def test_a_derived_conflict_names_its_facts():
    conflict = vfr.solve(RULES + "position(clean, 1).").evidence["conflict"]
    assert [item["statement"] for item in conflict] == [
        "position(clean, 1)",
        "before(ingest, clean)",
    ]
    assert "depends_on(clean, ingest)" in conflict[1]["derived_from"]


def test_contradictory_facts_are_unsat():
    source = RULES + "-depends_on(train, clean)."
    statements = {item["statement"] for item in vfr.solve(source).evidence["conflict"]}
    assert statements == {"depends_on(train, clean)", "-depends_on(train, clean)"}
    assert vfr.verify(source, ["ingest", "clean", "train"])


def test_a_conflict_quotes_no_sentence_that_could_be_spared():
    def before(a, b, sentence):
        return vfr.Constraint(op="before", args=(a, b), span=(sentence, sentence + 1))

    constraints = [before(*"ab", 0), before(*"bc", 1), before(*"ca", 2), before(*"bc", 2)]
    result = vfr.solve(vfr.Program(entities=[*"abc"], constraints=constraints, source="xyz"))
    assert {text for _, text in quoted(result)} == {"x", "z"}


def test_arrays_give_indices():
    result = vfr.solve(vfr.Program.from_arrays(3, before=[[2, 0]], position=[[1, 1]]))
    assert isinstance(result.order, np.ndarray)
    assert (result.order.tolist(), result.answer) == ([1, 2, 0], "1 > 2 > 0")


def test_the_time_limit_is_not_unsat():
    result = vfr.solve(pigeonhole(30), timeout=0.2)
    assert (result.status, result.trust) == ("limit", None)
    assert result.evidence["limit"]["name"] == "time"


def test_the_search_lets_other_threads_run():
    program = vfr.Program.parse(pigeonhole(30))
    worker = threading.Thread(target=vfr.solve, args=[program], kwargs={"timeout": 0.5})
    worker.start()
    turns = 0
    while worker.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 10


def test_ctrl_c_stops_the_search():
    script = "import sys, vfr_fast as v; p = v.Program.parse(input()); s = v.solve\n"
    script += "try:\n print(flush=True); s(p, timeout=40)\nexcept KeyboardInterrupt: sys.exit(42)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", script], **pipes) as child:
        print(pigeonhole(30), file=child.stdin, flush=True)
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 42


def test_past_the_size_of_the_search_the_limit_names_the_constraint():
    names = ", ".join(f"e{index}" for index in range(core.MAX_SEARCH_ENTITIES + 1))
    source = f"entities({names}). before(e0, e1). position(e5, 9). ?- where(e5)."
    assert vfr.solve(source).answer == "9"
    limit = vfr.solve(source + " adjacent(e1, e2).").evidence["limit"]
    assert (limit["name"], limit["message"].split(" needs")[0]) == ("size", "adjacent(e1, e2)")


@pytest.mark.parametrize("ending", ["?- at(1).", "?- at(2).", "before(b, a).", "before(a, x)."])
def test_results_survive_json_and_pickle(ending):
    result = vfr.solve("entities(a, b, c). before(a, b). before(a, c). " + ending)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(result))))
    assert copy.to_dict() == json.loads(result.to_json())
    assert copy.order == result.order
    assert list(copy.to_dict()) == [
        "version", "status", "answer", "claim", "trust", "category", "program", "evidence", "usage",
    ]  # fmt: skip


def test_a_result_cannot_be_edited():
    with pytest.raises(AttributeError):
        vfr.solve("entities(a, b). ?- order.").answer = "a > b"
