import json
import multiprocessing
import shutil
import signal
from itertools import groupby
from pathlib import Path

import pytest
from scripted_runs import METHODS, Guesser, evaluate, stored, untimed

from vfr_fast.errors import InvalidError, LimitError, ModelError, VfrError
from vfr_fast.evaluation import methods
from vfr_fast.evaluation.store import Store


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    model = Guesser(tmp_path_factory.mktemp("unbroken"))
    return model, evaluate(model.folder / "run", model)


@pytest.fixture
def check_same(unbroken, tmp_path):
    def check(records):
        model, expected = unbroken
        assert untimed(records) == untimed(expected)
        old, new = model.folder / "run", tmp_path / "run"
        fields = ("problem", "method", "answer")
        assert stored(new, "records", *fields) == stored(old, "records", *fields)
        fields = ("problem", "request", "reply")
        assert sorted(stored(new, "replies", *fields)) == sorted(stored(old, "replies", *fields))

    return check


def test_a_shared_reply_is_made_once_and_charged_to_each_as_recorded(unbroken):
    model, records = unbroken
    assert [record.method for record in records] == METHODS * 4
    assert len(model.calls()) == 4 * (1 + 5)
    replies = stored(model.folder / "run", "replies", "problem", "method", "cost")
    for direct, adaptive, voting, rules in zip(*[iter(records)] * 4, strict=True):
        samples = [c for p, method, c in replies if p == direct.problem and method != "direct"]
        assert (direct.cost.calls, voting.cost.calls, rules.cost.calls) == (1, 5, 0)
        for cost in (adaptive.cost, voting.cost):
            used = samples[: cost.calls]
            for field in ("truncated", "prompt_tokens", "completion_tokens"):
                assert getattr(cost, field) == sum(each[field] for each in used) >= 0
            assert cost.seconds > sum(each["seconds"] for each in used) > 0
            assert cost.spans[:-1] == tuple(tuple(each["spans"][0]) for each in used)
        assert rules.grade.correct and rules.cost.peak_megabytes > 1


def test_work_is_ordered_for_the_prefix_cache(tmp_path):
    evaluate(tmp_path / "run", Guesser(tmp_path), ["direct", "vfr", "rules", "cot"])
    done = stored(tmp_path / "run", "records", "method", "problem")
    passes = [name for name, _ in groupby(m.replace("cot", "direct") for m, _ in done)]
    assert passes == ["rules", "direct", "vfr"]
    assert len(list(groupby(p for m, p in done if m in ("direct", "cot")))) == 4


def test_a_killed_run_resumes_with_nothing_lost_or_repeated(tmp_path, check_same):
    model = Guesser(tmp_path, at=10)
    spawning = multiprocessing.get_context("spawn")
    process = spawning.Process(target=evaluate, args=(tmp_path / "run", model))
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    assert len(stored(tmp_path / "run", "replies")) == 9
    check_same(evaluate(tmp_path / "run", model))
    assert len(model.calls()) == 24 + 1


@pytest.mark.parametrize("share", [0, 0.37, 0.999])
def test_a_run_cut_in_mid_line_resumes(tmp_path, unbroken, check_same, share):
    shutil.copytree(unbroken[0].folder / "run", tmp_path / "run")
    for name, kept in (("replies", share), ("records", share / 2)):
        path = tmp_path / "run" / f"{name}.jsonl"
        path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    whole = (tmp_path / "run" / "replies.jsonl").read_text().count("\n")
    model = Guesser(tmp_path)
    check_same(evaluate(tmp_path / "run", model))
    assert len(model.calls()) == 24 - whole


def test_a_finished_run_is_read_back_exactly(unbroken):
    model, records = unbroken
    assert evaluate(model.folder / "run", model) == records
    assert len(model.calls()) == 24


def test_a_model_error_stops_the_run_resumably(tmp_path, check_same):
    model = Guesser(tmp_path, at=8, fault="error")
    with pytest.raises(ModelError, match="down"):
        evaluate(tmp_path / "run", model)
    check_same(evaluate(tmp_path / "run", model))


def test_a_call_that_met_a_limit_is_a_failure_and_is_not_made_again(tmp_path):
    model = Guesser(tmp_path, at=1, fault="limit")
    first, second, third, *_ = evaluate(tmp_path / "run", model, ["adaptive", "self-consistency"])
    assert (first.grade.failure, second.grade.failure) == ("limit", "limit")
    assert (first.cost.calls, second.cost.calls) == (1, 1)
    assert third.grade.failure != "limit"
    assert len(model.calls()) == 1 + 3 * 5


def test_a_method_that_meets_a_limit_gives_a_failed_record(tmp_path, monkeypatch):
    def late(question, context):
        raise LimitError("time", "late", "wait")

    monkeypatch.setitem(methods.METHODS, "rules", late)
    assert [r.grade.failure for r in evaluate(tmp_path, None, ["rules"])] == ["limit"] * 4


def test_another_model_is_refused(unbroken):
    model, _ = unbroken
    with pytest.raises(InvalidError, match="the model changed"):
        evaluate(model.folder / "run", model._replace(name="other"))


def test_a_dead_local_worker_ends_the_run_resumably(tmp_path, check_same):
    model = Guesser(tmp_path, at=3)
    with pytest.raises(VfrError, match="a worker process ended with signal 9"):
        evaluate(tmp_path / "run", model, workers=2)
    check_same(evaluate(tmp_path / "run", model, workers=2))


def test_on_a_cluster_that_loses_a_worker_every_record_comes_once(tmp_path, cluster, check_same):
    model = Guesser(tmp_path, at=9)
    check_same(evaluate(tmp_path / "run", model, scheduler=cluster))
    assert len(model.calls()) > 24


def test_a_damaged_line_is_named(tmp_path, unbroken):
    shutil.copytree(unbroken[0].folder / "run", tmp_path / "run")
    path = tmp_path / "run" / "replies.jsonl"
    path.write_text(path.read_text().replace('"cost"', '"cast"', 1))
    with pytest.raises(InvalidError, match=r"line 1 of .*replies.jsonl is damaged"):
        Store(tmp_path / "run")


def test_a_run_of_version_1_is_read(tmp_path):
    shutil.copytree(Path(__file__).parent / "fixtures" / "run_1", tmp_path / "run")
    with Store(tmp_path / "run") as store:
        assert store.config["model_identity"] == "guesser"
        (exchange,) = store.exchanges["race"].values()
        assert exchange.reply.text == '{"final_answer": "There"}'
        assert exchange.reply.tokens[0].log_probability == -0.5
        assert exchange.reply.margin == float("inf")
        assert store.records["race", "rules"].grade.correct
        assert store.records["race", "direct"].cost[:4] == exchange.cost[:4]


def test_a_run_killed_as_it_began_starts_again(tmp_path):
    (tmp_path / ".vfr-0123456789ab.tmp").write_text('{"format": "vfr-')
    with Store(tmp_path) as store:
        store.begin({"seed": 1})
    with Store(tmp_path) as store:
        assert store.config["seed"] == 1


def test_a_run_of_a_later_version_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"format": "vfr-eval", "version": 2}))
    with pytest.raises(InvalidError, match="version 2"):
        Store(tmp_path)
