"""What this machine has for a model: instructions, cores and memory."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

# Our name for each feature that llama.cpp can use, and the words for it in /proc/cpuinfo.
_LINUX_ARM = {
    "neon": "asimd",
    "fp16": "asimdhp",
    "dotprod": "asimddp",
    "i8mm": "i8mm",
    "sve": "sve",
    "sme": "sme",
}
_LINUX_X86 = {
    "sse42": "sse4_2",
    "avx": "avx",
    "avx2": "avx2",
    "fma": "fma",
    "f16c": "f16c",
    "bmi2": "bmi2",
    "avx_vnni": "avx_vnni",
    "avx512": "avx512f avx512cd avx512vl avx512dq avx512bw",
    "avx512_vbmi": "avx512vbmi",
    "avx512_vnni": "avx512_vnni",
    "avx512_bf16": "avx512_bf16",
    "amx": "amx_int8",
}
# The same under sysctl's hw.optional.
_MAC_ARM = {"i8mm": "arm.FEAT_I8MM", "sme": "arm.FEAT_SME"}
_MAC_X86 = {
    "sse42": "sse4_2",
    "avx": "avx1_0",
    "avx2": "avx2_0",
    "fma": "fma",
    "f16c": "f16c",
    "bmi2": "bmi2",
    "avx512": "avx512f",
    "avx512_vbmi": "avx512vbmi",
}
_EVERY_APPLE_CHIP = frozenset({"neon", "fp16", "dotprod"})
_SYSCTL = "/usr/sbin/sysctl hw machdep.cpu kern.memorystatus_level sysctl.proc_translated"
# A little core has about half of the biggest one's capacity or less, and a middle one far more.
_LEAST_SHARE_OF_CAPACITY = 0.6

# A file's text, or nothing if it cannot be read.
Read = Callable[[str], str]


class Machine(NamedTuple):
    """All but `logical_cpus` is what this process may use. Memory is in bytes, or 0 if unknown."""

    name: str
    system: str
    architecture: str  # Python's: arm64, arm32, x86_64 or another.
    features: frozenset[str]
    logical_cpus: int
    usable_cpus: int
    performance_cores: int
    memory: int
    available_memory: int  # The page cache counts as available.
    under_rosetta: bool = False


def this_machine() -> Machine:
    architecture = platform.machine().lower()
    if architecture.startswith(("arm", "aarch")):
        # A Pi's 32-bit system runs on a 64-bit kernel.
        architecture = "arm64" if sys.maxsize > 2**32 else "arm32"
    if sys.platform == "darwin":
        answer = subprocess.run(_SYSCTL.split(), capture_output=True, text=True, check=False)
        machine = describe_mac(architecture, answer.stdout)
    elif sys.platform == "linux":
        machine = describe_linux(architecture, os.sched_getaffinity(0), _read)
    else:
        cpus, system = os.cpu_count() or 1, platform.system()
        machine = Machine(architecture, system, architecture, frozenset(), cpus, cpus, cpus, 0, 0)
    return machine


def describe_mac(architecture: str, sysctl: str) -> Machine:
    facts = _fields(sysctl)
    names = _MAC_ARM if architecture == "arm64" else _MAC_X86
    features = {ours for ours, key in names.items() if facts.get(f"hw.optional.{key}") == "1"}
    cpus = int(facts.get("hw.logicalcpu", 1))
    cores = facts.get("hw.perflevel0.physicalcpu") or facts.get("hw.physicalcpu") or cpus
    memory = int(facts.get("hw.memsize", 0))
    on_apple_chip = "1" in (facts.get("sysctl.proc_translated"), facts.get("hw.optional.arm64"))
    return Machine(
        name=facts.get("machdep.cpu.brand_string", architecture),
        system="macOS",
        architecture=architecture,
        features=frozenset(features | (_EVERY_APPLE_CHIP if architecture == "arm64" else set())),
        logical_cpus=cpus,
        usable_cpus=cpus,
        performance_cores=int(cores),
        memory=memory,
        available_memory=memory * int(facts.get("kern.memorystatus_level", 100)) // 100,
        under_rosetta=on_apple_chip and architecture != "arm64",
    )


def describe_linux(architecture: str, affinity: Collection[int], read: Read) -> Machine:
    cpuinfo = read("/proc/cpuinfo")
    facts = _fields(cpuinfo)
    key, names = {"arm64": ("Features", _LINUX_ARM), "x86_64": ("flags", _LINUX_X86)}.get(
        architecture, ("", {})
    )
    flags = set(facts.get(key, "").split())
    usable = min([len(affinity), *_cpu_quotas(read)])
    sizes = {name: _number(text) * 1024 for name, text in _fields(read("/proc/meminfo")).items()}
    total = sizes.get("MemTotal", 0)
    limits = [(total, sizes.get("MemAvailable", total))] if total else []
    limits += _memory_limits(read)
    return Machine(
        name=facts.get("Model") or facts.get("model name", architecture),
        system="Linux",
        architecture=architecture,
        features=frozenset(ours for ours, words in names.items() if flags >= set(words.split())),
        logical_cpus=max(len(affinity), len(re.findall(r"^processor\s*:", cpuinfo, re.M))),
        usable_cpus=usable,
        performance_cores=min(usable, _performance_cores(affinity, read)),
        memory=min((limit for limit, _ in limits), default=0),
        available_memory=min((room for _, room in limits), default=0),
    )


def _performance_cores(cpus: Collection[int], read: Read) -> int:
    folder = "/sys/devices/system/cpu/cpu{}/"
    capacities = {cpu: _number(read(folder.format(cpu) + "cpu_capacity")) for cpu in cpus}
    least = _LEAST_SHARE_OF_CAPACITY * max(capacities.values())
    big = {cpu for cpu in cpus if capacities[cpu] >= least}
    efficient = {  # Intel's, listed as in "12-19,21".
        cpu
        for first, last in re.findall(r"(\d+)(?:-(\d+))?", read("/sys/devices/cpu_atom/cpus"))
        for cpu in range(int(first), int(last or first) + 1)
    }
    siblings = folder + "topology/thread_siblings_list"
    return len({read(siblings.format(cpu)) or cpu for cpu in big - efficient or big})


def _cpu_quotas(read: Read) -> Iterator[int]:
    """Rounded down, since one throttled thread holds up all the others."""
    for group in _cgroups("cpu", read):
        text = read(f"{group}/cpu.max") or (
            read(f"{group}/cpu.cfs_quota_us") + " " + read(f"{group}/cpu.cfs_period_us")
        )
        if quota := re.match(r"(\d+)\s+([1-9]\d*)", text):
            yield max(1, int(quota[1]) // int(quota[2]))


def _memory_limits(read: Read) -> Iterator[tuple[int, int]]:
    """Each limit, and the room left under it."""
    for group in _cgroups("memory", read):
        for limit_file, usage_file, prefix in (
            ("max", "current", ""),
            ("limit_in_bytes", "usage_in_bytes", "total_"),
        ):
            if limit := _number(read(f"{group}/memory.{limit_file}")):
                statistics = read(f"{group}/memory.stat")
                cached = re.findall(rf"^{prefix}(?:in)?active_file (\d+)", statistics, re.M)
                used = _number(read(f"{group}/memory.{usage_file}")) - sum(map(int, cached))
                yield limit, max(0, limit - max(0, used))


def _cgroups(controller: str, read: Read) -> Iterator[PurePosixPath]:
    """The folders of this process's groups and of those above them, in versions 1 and 2."""
    for controllers, path in re.findall(r"^\d+:([^:]*):/(.*)", read("/proc/self/cgroup"), re.M):
        if not controllers or controller in controllers.split(","):
            root = PurePosixPath("/sys/fs/cgroup", controller if controllers else "")
            yield from (root / group for group in (path, *PurePosixPath(path).parents))


def _fields(text: str) -> dict[str, str]:
    lines = (line.partition(":") for line in text.splitlines())
    return {name.strip(): value.strip() for name, _, value in lines}


def _number(text: str) -> int:
    digits = re.match(r"\d+", text)
    return int(digits[0]) if digits else 0


def _read(path: str) -> str:
    try:
        return Path(path).read_text(errors="replace")
    except OSError:
        return ""
