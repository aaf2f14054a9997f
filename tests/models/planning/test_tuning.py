from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from machines import SMOLLM_135M, m3_pro, pi_4
from real_model import need_extra

from vfr_fast.cli.model import model
from vfr_fast.errors import ModelError, VfrError
from vfr_fast.models import load_model
from vfr_fast.models.planning import tuning
from vfr_fast.models.planning.machine import this_machine
from vfr_fast.models.planning.plan import Plan
from vfr_fast.models.planning.tuning import Speed

PLAN = Plan(Path("model.gguf"), pi_4(), frozenset({"neon", "repack"}), SMOLLM_135M)
OURS = PLAN.untuned()


@pytest.fixture(autouse=True)
def _clean_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("VFR_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("VFR_THREADS", raising=False)


def tuned(speed, plan=PLAN, prompt_tokens=300):
    """`speed` is given the settings and the number of times that they have run before."""
    seen = []

    def measure(settings):
        seen.append(settings)
        return Speed(*speed(settings, seen.count(settings) - 1))

    return tuning.tune(plan, plan.untuned(), prompt_tokens, measure, lambda _, runs: runs), seen


def test_each_setting_is_judged_by_the_speed_that_it_affects():
    def speed(settings, run):
        prompt = 25 * settings.prompt_threads + 30 * (settings.batch == 64)
        return prompt + run, {1: 6, 2: 10, 3: 12, 4: 9}[settings.threads]

    outcome, seen = tuned(speed)
    assert outcome.best == (OURS._replace(threads=3, batch=64), (131, 12))
    assert outcome.binding.settings == OURS._replace(threads=2, batch=512)
    assert seen[:8] == seen[8:16] == seen[16:24] and len(set(seen[:8])) == 8


@pytest.mark.parametrize(
    "rival",
    [
        [102] * 6,  # Steady but slight.
        [150, 99, 150] * 2,  # Within the noise.
        [150] * 3 + [95] * 3,  # Not confirmed.
    ],
)
def test_a_doubtful_winner_is_not_kept(rival):
    outcome, _ = tuned(lambda settings, run: [100 if settings.mmap else rival[run]] * 2)
    assert outcome.best == outcome.ours


def test_what_cannot_fit_or_cannot_matter_is_not_tried():
    tight = PLAN._replace(machine=pi_4(available=100))
    _, seen = tuned(lambda settings, run: (1, 1), tight, prompt_tokens=100)
    assert all(settings.mmap for settings in seen)
    assert Counter(settings.batch for settings in seen).keys() == {64, 256, 512}


def test_what_is_kept_holds_only_for_that_machine_build_and_model(monkeypatch):
    PLAN.keep({"threads": 3, "batch": 64})
    assert PLAN.settings("it") == OURS._replace(threads=3, batch=64)
    assert PLAN._replace(machine=pi_4(available=3000)).settings("it").batch == 64
    for other in (
        PLAN._replace(machine=m3_pro()),
        PLAN._replace(machine=pi_4()._replace(usable_cpus=2)),
        PLAN._replace(build=frozenset({"neon"})),
        PLAN._replace(shape=SMOLLM_135M._replace(file_size=1)),
    ):
        assert other.settings("it") == other.untuned()
    monkeypatch.setenv("VFR_THREADS", "1")
    assert PLAN.settings("it")[:2] == (1, 1)


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff", b"[]", b'{"threads": 0}', b'{"threads": 2.0}', b'{"context": 1}', b"[" * 10**5],
    ids=range(7),
)
def test_a_damaged_file_is_ignored(content):
    PLAN.keep({})
    PLAN.tuning_file().write_bytes(content)
    assert PLAN.settings("it") == OURS


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(ModelError, match="VFR_CACHE"):
        PLAN.keep({})


def run(*arguments):
    return CliRunner().invoke(model, ["tune", *arguments], catch_exceptions=False)


def test_what_cannot_be_tuned(monkeypatch):
    need_extra()
    with pytest.raises(ModelError, match="no model is pulled"):
        run()
    with pytest.raises(ModelError, match="only a local model"):
        run("http://localhost:8080")
    monkeypatch.setenv("VFR_THREADS", "2")
    with pytest.raises(VfrError, match="unset it"):
        run("reader")


def test_a_real_run_prints_its_table_and_the_next_load_follows_it(request, monkeypatch):
    need_extra()
    file = str(request.getfixturevalue("convert")())
    monkeypatch.delenv("VFR_THREADS")
    one_cpu = this_machine()._replace(logical_cpus=1, usable_cpus=1, performance_cores=1)
    monkeypatch.setattr("vfr_fast.models.planning.plan.this_machine", lambda: one_cpu)
    monkeypatch.setattr(tuning, "_ROUNDS", 1)
    monkeypatch.setattr(tuning, "_winner", lambda ours, rivals, *_: [*rivals, ours][0])
    _, binding, ours, best = (line[20:].split() for line in run(file).stdout.splitlines())
    assert (binding[2], ours[2], best[2]) == ("512", "256", "64")
    assert binding[5] == "(1.00x)" and float(best[6].replace(",", "")) > 0
    assert load_model(file).session.settings.batch == 64
