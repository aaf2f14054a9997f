"""Loading, posing, sampling and generating problems."""

import json
from collections import Counter
from itertools import permutations

import pytest

import vfr_fast as vfr
from vfr_fast.errors import InvalidError, LimitError
from vfr_fast.evaluation.problems import files, load, posing
from vfr_fast.evaluation.records import Prediction
from vfr_fast.evaluation.scoring import grade

CARS = (
    "There are three vehicles: a van, a bus, and a tractor. "
    "The bus is older than the tractor. The van is the oldest."
)
CHOICE = f"{CARS}\nOptions:\n(A) The van is the newest\n(B) The tractor is the newest"
SUM = {"text": "What is 2 + 2?", "answer": "4"}


@pytest.fixture
def saved(tmp_path):
    def save(*records, raw=None):
        path = tmp_path / "problems.jsonl"
        path.write_bytes(raw or "".join(f"{json.dumps(each)}\n" for each in records).encode())
        return path

    return save


def test_a_file_as_windows_saves_it_reads_the_same(saved):
    records = [{"id": 7, **SUM}, {"id": "b", "text": "Is Al red?", "answer": "no", "world": "open"}]
    clean = load(saved(*records))
    untidy = "\ufeff\r\n" + "\r\n \r\n".join(map(json.dumps, records))
    assert load(saved(raw=untidy.encode())) == clean
    assert [(p.id, p.question.world) for p in clean] == [("7", None), ("b", "open")]


@pytest.mark.parametrize(("stated", "answer"), [(4, "4"), (1e-7, "0.0000001"), (False, "no")])
def test_an_answer_need_not_be_quoted(saved, stated, answer):
    assert load(saved(SUM | {"answer": stated}))[0].answer == answer


@pytest.mark.parametrize("indent", [None, 2])
def test_examples_with_input_and_target(saved, indent):
    document = {"canary": "x", "examples": [{"input": CHOICE, "target": "(B)"}]}
    (problem,) = load(saved(raw=json.dumps(document, indent=indent).encode()))
    assert (problem.question.text, problem.answer, problem.entities) == (CHOICE, "B", 3)
    assert not problem.question.whole_order


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "x"}, '"answer" is missing'),
        ({"text": " ", "answer": "1"}, '"text" is empty'),
        (SUM | {"answer": ["4"]}, '"answer" must be a string'),
        (SUM | {"id": "a"}, "also that of line 1"),
        (SUM | {"world": "flat"}, '"world" must be'),
        (SUM | {"category": 3}, '"category" must be'),
        (SUM | {"entities": "three"}, '"entities" must be'),
        (SUM | {"constraints": ["before(a, b)"]}, "needs the list of names"),
        (SUM | {"entities": ["a", "b"], "constraints": ["before(a, c)"]}, "ill-formed"),
        (SUM | {"entities": ["a"], "constraints": [], "ask": "who"}, '"ask" is not understood'),
    ],
)
def test_a_bad_record_is_named_by_its_line(saved, record, message):
    with pytest.raises(InvalidError, match=f"^line 2.*{message}"):
        load(saved(SUM | {"id": "a"}, record))


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"\n", "no problems"),
        (b'\n{"text": "caf\xe9"}', "line 2.*not UTF-8"),
        (b'{"text": "a", "answer": "b"}\n{"text"', "line 2.*not valid JSON"),
        (b'{\n"examples": [\n{"input": }]}', "line 3.*not valid JSON"),
        (b'{"examples": [{"input": "a"}]}', 'example 1: "target" is missing'),
        (b'[{"text": "a", "answer": "b"}]', "not a JSON array"),
    ],
)
def test_a_bad_file(saved, raw, message):
    with pytest.raises(InvalidError, match=message):
        load(saved(raw=raw))


def test_a_file_past_the_limit(saved, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_CHARACTERS", 50)
    with pytest.raises(LimitError, match="longer than 50"):
        load(saved(SUM, SUM))


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ({"order": "reverse"}, "b > big a"),
        ({"at": 2}, "b"),
        ({"options": {"A": "position(b, 1)", "B": "position(b, 2)"}}, "B"),
    ],
)
def test_a_stated_gold_reading(saved, ask, answer):
    stated = {"entities": ["big a", "b"], "constraints": ['before("big a", b)'], "ask": ask}
    (problem,) = load(saved({"text": "Unreadable.", "answer": answer} | stated))
    assert vfr.solve(problem.reading).answer == answer
    assert (problem.derived, problem.question.whole_order) == (False, "order" in ask)


@pytest.mark.parametrize(
    ("text", "answer"),
    [(CHOICE, "B"), (f"{CARS} Which is the newest?", "The Tractor")],
)
def test_scoring_on_the_whole_order(saved, text, answer):
    order, other = load(saved({"text": text, "answer": answer}, SUM), "order")
    assert order.question == (f"{CARS}\nWhat is the order, from oldest to newest?", None, True)
    assert (order.answer, order.derived) == ("van > bus > tractor", True)
    assert (other.question.text, other.answer) == (SUM["text"], "4")


@pytest.mark.parametrize(
    ("text", "answer", "reason"),
    [
        (CHOICE, "A", "the rules answer 'B', but the file has 'A'"),
        (f"{CARS.replace('The bus is older than the tractor. ', '')} Which is the oldest?", "van",
         "do not settle one whole order"),
        (f"{CARS} The bus zorks the van. Which is the oldest?", "van", "cannot certify"),
    ],
)  # fmt: skip
def test_no_gold_order_is_made_up(saved, text, answer, reason):
    record, warnings = {"id": "x", "category": "ordering", "text": text, "answer": answer}, []
    assert len(load(saved(record, SUM), "order", warn=warnings.append)) == 1
    assert len(warnings) == 1
    assert reason in warnings[0]
    with pytest.raises(InvalidError, match=reason):
        load(saved(record), "order")


def test_a_sample_is_balanced_seeded_and_repeats_no_passage(saved):
    strata = [("logic", 3, 30), ("logic", 5, 8), ("word", None, 9)]
    path = saved(*(
        {"id": f"{kind} {size} {n}/{ask}", "category": kind, "entities": size, "answer": "1",
         "text": f"This is the {kind} passage {n} of size {size}. Who is {ask}?"}
        for kind, size, count in strata for n in range(count) for ask in range(3)
    ))  # fmt: skip
    chosen = load(path, limit=16, seed=1)
    sizes = Counter((p.category, p.entities) for p in chosen)
    assert sizes == {("logic", 3): 4, ("logic", 5): 4, ("word", None): 8}
    assert chosen == load(path, limit=16, seed=1) != load(path, limit=16, seed=2)
    assert set(chosen) < set(load(path, limit=20, seed=1))
    warnings = []
    everything = load(path, limit=100, warn=warnings.append)
    assert len({p.id.partition("/")[0] for p in everything}) == len(everything) == 47
    assert "47 of 100" in warnings[0]


@pytest.mark.parametrize(
    ("first", "second", "passages"),
    [
        (CHOICE, CHOICE.replace("newest", "oldest"), 1),
        (f"{CARS}\nSay the bus is red. Which is old?", f"{CARS}\nWhich is new?", 1),
        (f"{CARS}\nThe van could be\n(A) red\n(B) old", f"{CARS}\nPick one.\nA. x\nB. y", 1),
        ("Work it out. What is 12 + 20?", "Work it out. What is 12 + 30?", 2),
        ("Which is even?\n(A) 1\n(B) 2", "Which is even?\n(A) 3\n(B) 4", 2),
    ],
)
def test_what_counts_as_one_passage(saved, first, second, passages):
    path = saved({"text": first, "answer": "B"}, {"text": second, "answer": "B"})
    assert len(load(path, limit=2)) == passages


def test_only_the_sample_is_read(saved, monkeypatch):
    path = saved(*({"text": p.question.text, "answer": p.answer} for p in load("precedence")))
    texts, read = [], posing.read_without_model
    monkeypatch.setattr(posing, "read_without_model", lambda *a: texts.append(a) or read(*a))
    assert len(load(path, "order", limit=3)) == len(texts) == 3


@pytest.mark.parametrize("name", ["precedence", "typed"])
def test_a_generated_problem_has_one_order(name):
    problems = load(f"{name}:n=3-6,count=12")
    assert Counter(p.entities for p in problems) == dict.fromkeys(range(3, 7), 3)
    for problem in problems:
        program = problem.reading
        members = {
            m.type: [n.entity for n in program.types if n.type == m.type] for m in program.types
        }
        pairs = [
            (a, b)
            for c in program.constraints
            for a in members.get(c.args[0], c.args[:1])
            for b in members.get(c.args[1], c.args[1:])
        ]
        orders = permutations(program.entities)
        valid = [o for o in orders if all(o.index(a) < o.index(b) for a, b in pairs)]
        assert [" > ".join(order) for order in valid] == [problem.answer]


@pytest.mark.parametrize(
    "spec",
    [
        "precedence:n=2-22,count=21",
        "precedence:n=300,count=1",
        "typed:n=3-22,count=40",
        "typed:n=60,count=1",
    ],
)
def test_the_rules_read_a_generated_problem_as_its_gold_reading(spec):
    for problem in load(spec):
        result = vfr.ask(problem.question.text, reader="rules")
        graded = grade(problem, Prediction(result.answer, reading=result.program))
        assert graded == (True, None, (1, 1, 1, 1, 1, 1)), problem.question.text


def test_generators_are_seeded():
    assert load("typed:count=4", seed=5) == load("typed: count=4, seed=5") != load("typed:count=4")


@pytest.mark.parametrize(
    "spec", ["typed:n=2", "typed:n=9-4", "typed:size=4", "precedence:count=0", "precedence:n=x"]
)
def test_bad_settings(spec):
    with pytest.raises(InvalidError):
        load(spec)


@pytest.mark.parametrize("spec", ["typed:n=1001", "precedence:count=999999999999"])
def test_too_much_to_generate(spec):
    with pytest.raises(LimitError):
        load(spec)
