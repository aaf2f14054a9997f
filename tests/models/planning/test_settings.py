"""From a machine's description to a model's settings."""

import os

import machines
import pytest
from machines import CPU, QWEN_4B, SMOLLM_1_7B, SMOLLM_135M, container, m1, m3_pro, pi_4, pi_5, xeon

from vfr_fast.errors import LimitError
from vfr_fast.models.planning.build import built_with
from vfr_fast.models.planning.machine import this_machine
from vfr_fast.models.planning.settings import (
    Settings,
    fitted,
    for_model,
    memory_needed,
    preferred_quantizations,
)


@pytest.fixture(autouse=True)
def _no_overrides(monkeypatch):
    monkeypatch.delenv("VFR_THREADS", raising=False)
    monkeypatch.delenv("VFR_CONTEXT", raising=False)


def chosen(machine, shape, build=None):
    """By default, with a build that uses all of the CPU."""
    build = built_with(build) if build else machine.features - {"amx"} | {"repack"}
    return fitted(for_model(machine, build, shape), machine, shape, "it")


@pytest.mark.parametrize(
    ("machine", "name", "threads", "repack", "context", "quantization"),
    [
        (pi_4(), "Raspberry Pi 4", 4, False, 4096, "Q4_K_M"),
        (pi_5(), "Raspberry Pi 5", 4, True, 4096, "Q4_0"),
        (m1(), "Apple M1", 4, True, 4096, "Q4_0"),
        (m3_pro(), "Apple M3 Pro", 6, True, 4096, "Q4_0"),
        (xeon(), "Xeon", 32, True, 4096, "Q4_K_M"),
        (container(), "Xeon", 2, True, 1024, "Q4_K_M"),
    ],
)
def test_the_choices(machine, name, threads, repack, context, quantization):
    assert name in machine.name
    expected = Settings(threads, threads, context, mmap=not repack, repack=repack)
    assert chosen(machine, SMOLLM_1_7B) == expected
    assert preferred_quantizations(machine)[0] == quantization


def test_weights_are_mapped_wherever_they_are_not_repacked():
    assert not chosen(pi_5(), SMOLLM_135M).mmap
    assert chosen(pi_5(), SMOLLM_135M, machines.PLAIN_ARM_BUILD).mmap
    assert chosen(pi_5(), SMOLLM_135M._replace(file_type=1)).mmap  # F16
    assert chosen(xeon(), SMOLLM_135M).mmap


def test_less_memory_shrinks_the_context_then_maps_then_refuses():
    assert chosen(pi_5(4040, 3800), QWEN_4B)[2:] == (4096, 256, False, True)
    assert chosen(pi_5(4040, 3400), QWEN_4B)[2:] == (2048, 256, False, True)
    assert chosen(pi_5(4040, 2000), QWEN_4B)[2:] == (4096, 256, True, False)
    with pytest.raises(LimitError, match="close other programs"):
        chosen(pi_5(4040, 100), QWEN_4B)
    with pytest.raises(LimitError, match=r"2,500 MB of it for weights.* of 1,894 MB.*; choose a"):
        chosen(pi_4(1850, 1650), QWEN_4B)


def test_the_reader_runs_on_the_smallest_pi():
    assert chosen(pi_4(900, 700), SMOLLM_135M).context == 4096


def test_unknown_memory_refuses_nothing():
    assert chosen(pi_5()._replace(memory=0, available_memory=0), QWEN_4B).context == 4096


def test_the_environment_wins(monkeypatch):
    monkeypatch.setenv("VFR_THREADS", "7")
    monkeypatch.setenv("VFR_CONTEXT", "100000")
    assert chosen(m3_pro(), SMOLLM_1_7B)[:3] == (7, 7, 8192)
    with pytest.raises(LimitError, match=r"8192 tokens.*lower VFR_CONTEXT"):
        chosen(container(), SMOLLM_1_7B)


@pytest.mark.parametrize(
    ("shape", "context", "repack", "measured"),
    [(SMOLLM_135M, 1024, False, 201e6), (SMOLLM_1_7B, 256, True, 1125e6)],
)
def test_the_estimate_is_a_little_over_the_measured_peak(shape, context, repack, measured):
    assert 1 < memory_needed(Settings(1, 1, context, repack=repack), shape) / measured < 1.1


def test_a_containers_page_cache_is_available():
    assert (container().memory, container().available_memory) == (2e9, 1.6e9)


def test_a_limit_above_the_group_counts_in_version_1():
    machine = xeon(
        {
            "/proc/self/cgroup": "4:memory:/a/b\n3:cpu,cpuacct:/a/b\n0::/\n",
            "/sys/fs/cgroup/cpu/a/b/cpu.cfs_quota_us": "-1\n",
            "/sys/fs/cgroup/cpu/a/b/cpu.cfs_period_us": "100000\n",
            "/sys/fs/cgroup/cpu/a/cpu.cfs_quota_us": "50000\n",
            "/sys/fs/cgroup/cpu/a/cpu.cfs_period_us": "100000\n",
            "/sys/fs/cgroup/memory/a/b/memory.limit_in_bytes": "9223372036854771712\n",
            "/sys/fs/cgroup/memory/a/memory.limit_in_bytes": "1000\n",
            "/sys/fs/cgroup/memory/a/memory.usage_in_bytes": "700\n",
            "/sys/fs/cgroup/memory/a/memory.stat": "active_file 1\ntotal_active_file 200\n",
        }
    )
    assert (machine.performance_cores, machine.memory, machine.available_memory) == (1, 1000, 500)


def test_a_group_without_limits_changes_nothing():
    files = {"cpu.max": "max 100000\n", "memory.max": "max\n", "memory.current": "5\n"}
    files = {f"/sys/fs/cgroup/user.slice/{name}": text for name, text in files.items()}
    assert xeon(files | {"/proc/self/cgroup": "0::/user.slice\n"}) == xeon()


def test_only_whole_fast_cores_are_counted():
    assert xeon(affinity={0, 32, 1}).performance_cores == 2
    assert xeon({"/sys/devices/cpu_atom/cpus": "8-31,40-63\n"}).performance_cores == 8
    capacities = [414] * 4 + [870] * 2 + [1024]
    files = {f"{CPU}{n}/cpu_capacity": f"{size}\n" for n, size in enumerate(capacities)}
    for affinity, cores in ((None, 3), ({0, 1}, 2)):
        assert machines.linux("arm64", 7, "", 1, 1, files, affinity).performance_cores == cores


def test_this_machine_is_described():
    machine = this_machine()
    assert 1 <= machine.performance_cores <= machine.usable_cpus <= os.cpu_count()
    assert 0 < machine.available_memory <= machine.memory
