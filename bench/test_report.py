"""The figures are worked out rightly, and a run of one benchmark keeps the others."""

import shutil
import sys

import apart
import page
import pytest
import results
from peers import clingo_asp, cpsat, minisat
from peers.problem import flatten
from results import Row, Series, Target

from vfr_fast import workloads


def series(name, seconds, capped=(False, False, False)):
    return Series(name, name == "solve", [], seconds, list(capped))


def test_a_ratio_is_a_bound_only_where_a_cap_could_move_the_median():
    ours = series("solve", [0.5, 0.5, 0.5])
    assert str(ours.lead_over(series("peer", [1, 2, 9], [False, False, True]))) == "4x"
    stopped = series("peer", [1, 9, 9], [False, True, True])
    assert str(ours.lead_over(stopped)) == "≥ 18x"
    assert not stopped.lead_over(series("other", [90, 90, 90])).at_least(2)


def test_one_row_is_redone_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(page, "PAGE", shutil.copy(page.PAGE, tmp_path / "performance.md"))
    monkeypatch.setattr(results, "STORE", tmp_path / "results.json")

    def measure(workload, peer_seconds):
        both = [series("solve", [1, 1, 1]), series("peer", [peer_seconds] * 3)]
        results.keep(workload, Row(workload, 64, "", both, [Target("a goal", "", False)], "a box"))
        page.redraw()
        return page.PAGE.read_text("utf-8")

    measure("mix", 123)
    assert "456x" in measure("dis", 456)
    text = measure("dis", 0.125)
    assert "123x" in text and "456x" not in text and "**missed**" in text and "## Method" in text
    assert "8x" in text.partition("<!-- losses -->")[2].partition("<!-- /losses -->")[0]


def test_a_peak_is_the_childs_own():
    ballast = b"x" * 150_000_000
    run = apart.run([sys.executable, "-S", "-c", "print(len(b'x' * 50_000_000))"])
    assert 50 < run.megabytes < len(ballast) / 1e6


def test_a_command_is_stopped_at_its_cap():
    assert apart.run([sys.executable, "-c", "while True: pass"], cap=1).output is None


@pytest.mark.parametrize("peer", [cpsat, clingo_asp, minisat], ids=lambda peer: peer.__name__)
def test_a_peer_is_stopped_at_its_cap(peer):
    built = peer.build(flatten(workloads.dis(100, 0).program))
    with pytest.raises(TimeoutError):
        peer.solve(built, False, seconds=0.001)
