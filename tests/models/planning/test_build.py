"""What `vfr info` and a load say of llama.cpp's build."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from machines import (
    AVX2_BUILD,
    DOTPROD_BUILD,
    I8MM_BUILD,
    PLAIN_ARM_BUILD,
    m1,
    m3_pro,
    pi_4,
    pi_5,
    xeon,
)

from vfr_fast.cli import info
from vfr_fast.errors import ModelError
from vfr_fast.models.planning import build
from vfr_fast.models.planning.plan import Plan
from vfr_fast.models.planning.probe import Findings


@pytest.fixture
def facts(monkeypatch):
    def facts(machine, system_info, version=build.PINNED_VERSION):
        findings = Findings(system_info, None, system_info is None, "")
        monkeypatch.setattr("vfr_fast.models.planning.machine.this_machine", lambda: machine)
        monkeypatch.setattr("vfr_fast.models.planning.probe.probe", lambda: findings)
        monkeypatch.setattr(info, "_version", lambda name: version)
        lines = CliRunner().invoke(info.info, catch_exceptions=False).stdout.splitlines()
        return {name: value.strip() for name, value in (line.split(":", 1) for line in lines)}

    return facts


@pytest.mark.parametrize(
    ("machine", "system_info", "target"),
    [
        (pi_4(), PLAIN_ARM_BUILD, "armv8-a"),
        (pi_5(), DOTPROD_BUILD, "armv8.2-a+dotprod+fp16"),
        (m1(), DOTPROD_BUILD, "armv8.2-a+dotprod+fp16"),
        (m3_pro(), I8MM_BUILD, "armv8.2-a+dotprod+fp16+i8mm"),
    ],
)
def test_the_advised_build_draws_no_warning(facts, machine, system_info, target):
    shown = facts(machine, system_info)
    flags = f"-DGGML_NATIVE=OFF -DGGML_CPU_ARM_ARCH={target} -DLLAVA_BUILD=OFF"
    assert shown["Advised flags"] == flags
    assert not {"Warning", "Reinstall"} & set(shown)


@pytest.mark.parametrize(
    ("machine", "system_info", "warning"),
    [
        (pi_5(), PLAIN_ARM_BUILD, "without dotprod, fp16"),
        (m3_pro(), DOTPROD_BUILD, "without i8mm"),
        (xeon(), AVX2_BUILD, "without avx512,"),
        (m1(), DOTPROD_BUILD + "KLEIDIAI = 1 | ", "KleidiAI"),
        (pi_5(), DOTPROD_BUILD.replace("REPACK = 1", ""), "repacking"),
        (pi_4(), DOTPROD_BUILD, "dotprod, fp16, which this CPU lacks"),
        (pi_4(), None, "illegal instruction"),
    ],
)
def test_a_poor_build_gets_the_command_that_cures_it(facts, machine, system_info, warning):
    shown = facts(machine, system_info)
    assert warning in shown["Warning"]
    variable, python, *arguments = shlex.split(shown["Reinstall"])
    assert (variable, python) == (f"CMAKE_ARGS={shown['Advised flags']}", sys.executable)
    assert {"--force-reinstall", "--no-cache-dir", "--no-binary"} < set(arguments)
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert arguments[-1] in project["optional-dependencies"]["llm"]


def test_x86_flags_name_each_feature_but_amx():
    flags = build.cmake_arguments(xeon())
    assert "-DGGML_AVX512_VNNI=ON" in flags and "AMX" not in flags
    old = build.cmake_arguments(xeon()._replace(features=frozenset({"sse42"})))
    assert "-DGGML_AVX2=OFF" in old and "AVX512" not in old


def test_rosetta_needs_another_python_not_another_build(facts):
    shown = facts(m1("x86_64"), "CPU : SSE3 = 1 | BMI2 = 1 | REPACK = 1 | ")
    assert "arm64 Python" in shown["Warning"] and "Reinstall" not in shown


def test_flags_are_advised_before_the_extra_is_installed(facts):
    shown = facts(pi_5(), None, version=None)
    assert "make llm" in shown["llama-cpp-python"] and "dotprod" in shown["Advised flags"]
    assert "Warning" not in shown


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import signal; signal.raise_signal(signal.SIGILL)", "another CPU"),
        ("raise OSError('no libgomp')", "no libgomp"),
    ],
)
def test_a_binding_that_dies_is_an_error(tmp_path, monkeypatch, code, message):
    (tmp_path / "llama_cpp").mkdir()
    (tmp_path / "llama_cpp" / "llama_cpp.py").write_text(code)
    (tmp_path / "llama_cpp" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ModelError, match=f"{message}.*--force-reinstall"):
        Plan.examine(Path(__file__))
