"""Whether the installed llama.cpp suits the CPU, and how to build one that does."""

import re
import shlex
import sys

from vfr_fast.errors import ModelError
from vfr_fast.models.planning.machine import Machine
from vfr_fast.models.planning.probe import Findings

BINDING = "llama-cpp-python"
PINNED_VERSION = "0.3.38"

_OUR_NAMES = {"fp16_va": "fp16", "matmul_int8": "i8mm", "amx_int8": "amx"}
_ARM = ("dotprod", "fp16", "i8mm")
_X86_ON_BY_DEFAULT = ("sse42", "avx", "avx2", "fma", "f16c", "bmi2")
_X86_OFF_BY_DEFAULT = ("avx_vnni", "avx512", "avx512_vbmi", "avx512_vnni", "avx512_bf16")
_NEVER_ADVISED = ("sve", "sme", "amx")
_INSTRUCTIONS = frozenset(_ARM + _X86_ON_BY_DEFAULT + _X86_OFF_BY_DEFAULT + _NEVER_ADVISED)


def built_with(system_info: str) -> frozenset[str]:
    """The features that `llama_print_system_info` lists, under the names of `Machine.features`."""
    names = re.findall(r"(\w+) = 1\b", system_info.lower())
    return frozenset(_OUR_NAMES.get(name, name) for name in names)


def cmake_arguments(machine: Machine) -> str:
    """Never a native build: that is guesswork in a container, and has crashed on CPUs with AMX."""
    wanted = _worth_building(machine)
    options = ["GGML_NATIVE=OFF"]
    if machine.architecture == "arm64":
        extensions = [name for name in _ARM if name in wanted]
        base = "armv8.2-a" if extensions else "armv8-a"
        options.append("GGML_CPU_ARM_ARCH=" + "+".join([base, *extensions]))
    elif machine.architecture == "x86_64" and machine.features:
        options += [
            f"GGML_{name.upper()}={'ON' if name in wanted else 'OFF'}"
            for name in _X86_ON_BY_DEFAULT + _X86_OFF_BY_DEFAULT
            if name in wanted or name in _X86_ON_BY_DEFAULT
        ]
    return " ".join(f"-D{option}" for option in [*options, "LLAVA_BUILD=OFF"])


def reinstall_command(machine: Machine) -> str:
    return (
        f"CMAKE_ARGS={shlex.quote(cmake_arguments(machine))} {shlex.quote(sys.executable)} -m pip "
        f"install --force-reinstall --no-deps --no-cache-dir --no-binary {BINDING} "
        f"{BINDING}=={PINNED_VERSION}"
    )


def why_unusable(machine: Machine, findings: Findings) -> str | None:
    if findings.illegal_instruction:
        return "llama.cpp was built for another CPU, and dies of an illegal instruction"
    if findings.system_info is None:
        return f"llama.cpp does not load ({findings.complaint})"
    lacking = built_with(findings.system_info) & _INSTRUCTIONS - machine.features
    # Rosetta runs instructions that it does not report.
    if lacking and machine.features and not machine.under_rosetta:
        return f"llama.cpp was built with {', '.join(sorted(lacking))}, which this CPU lacks"
    return None


def require_usable(machine: Machine, findings: Findings) -> None:
    if reason := why_unusable(machine, findings):
        raise ModelError(f"{reason}; reinstall it: {reinstall_command(machine)}")


def why_slow(machine: Machine, system_info: str) -> list[str]:
    """The faults that `reinstall_command` cures."""
    build = built_with(system_info)
    faults = []
    # A build does not report SSE 4.2.
    if unused := _worth_building(machine) - build - {"sse42"}:
        faults.append(f"llama.cpp was built without {', '.join(sorted(unused))}")
    if "repack" not in build and machine.features & {"dotprod", "avx2"}:
        faults.append("llama.cpp was built without repacking, so it reads prompts slowly")
    if "kleidiai" in build:
        faults.append("llama.cpp was built with KleidiAI, which can slow generation severalfold")
    return faults


def why_wrong_python(machine: Machine) -> str | None:
    """A fault that no build of llama.cpp cures."""
    if machine.under_rosetta:
        return "this is an x86 Python on Apple Silicon, which is far slower; use an arm64 Python"
    if machine.architecture == "arm32":
        return "this is a 32-bit Python, which is slower and untested; use a 64-bit system"
    return None


def _worth_building(machine: Machine) -> frozenset[str]:
    if (machine.system, machine.architecture) == ("macOS", "x86_64"):
        return machine.features & {"sse42", "bmi2"}  # The binding forces AVX off there.
    return machine.features & _INSTRUCTIONS - set(_NEVER_ADVISED)
