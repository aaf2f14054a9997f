"""The wheel, the sdist and a git URL each install into a clean environment, and answer."""

import platform
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from commands import ROOT, need, run

SMOKE = Path(__file__).with_name("smoke.py")
RACE = ROOT / "examples" / "race.txt"
KINDS = ["ordering", "grid", "sudoku", "logic", "arithmetic", "algebra"]
# The cache could hold a wheel of an earlier sdist at the same path.
PIP = (sys.executable, "-m", "pip", "--no-cache-dir")


@pytest.fixture(scope="module")
def project_files():
    if not (ROOT / ".git").exists():
        pytest.skip("only a git checkout knows which files are the project's")
    listed = run("git", "-c", f"safe.directory={ROOT}", "ls-files", cwd=ROOT)
    return {name for name in listed.splitlines() if (ROOT / name).exists()}


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", folder, ROOT)
    (path,) = folder.iterdir()
    return path


@pytest.fixture(scope="module")
def wheel(sdist, tmp_path_factory):
    """Built from the sdist, which is thereby shown to be complete."""
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "-w", folder, sdist)
    (path,) = folder.iterdir()
    return path


@pytest.fixture(scope="module")
def installed_wheel(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("environment"))


def install(requirement, folder):
    """The `bin` folder of a new environment that holds only this and what it depends on."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin" / "python"
    run(*PIP, "--python", python, "install", "--no-compile", requirement)
    return python.parent


def check_answers(programs):
    printed = run(programs / "vfr", "ask", "-f", RACE, cwd=programs, PYTHONPATH="")
    assert printed.startswith("Answer: Cleo\n")
    printed = run(programs / "python", "-I", SMOKE, cwd=programs)
    assert [line.split(":")[0] for line in printed.splitlines()] == KINDS


def test_the_sdist_holds_the_project_and_nothing_built(sdist, project_files):
    with tarfile.open(sdist) as archive:
        held = {member.name.partition("/")[2] for member in archive if member.isfile()}
    wanted = {name for name in project_files if not name.startswith((".ci/", ".github/"))}
    assert wanted <= held
    assert not [
        name
        for name in held
        if name.startswith((".venv/", "build/")) or name.endswith((".so", ".pyc"))
    ]


def test_the_wheel_holds_the_package_and_nothing_else(wheel, project_files):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    modules = {name for name in held if name.endswith(".so")}
    assert held - modules == {name for name in project_files if name.startswith("vfr_fast/")}
    assert sorted(name.split(".")[0] for name in modules) == sorted(
        f"vfr_fast/_core/{binding.stem}" for binding in (ROOT / "python").glob("*.pyx")
    )


def test_the_wheel_answers(installed_wheel):
    check_answers(installed_wheel)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="emulates this machine's instructions")
def test_the_wheel_answers_on_the_first_64_bit_cpus(installed_wheel):
    """Algebra is left out: its child process would escape the emulator."""
    need("qemu-x86_64")
    # qemu64 has SSE3 and CMPXCHG16B, which the baseline lacks.
    python = ("qemu-x86_64", "-cpu", "qemu64,-pni,-cx16", installed_wheel / "python", "-I")
    kernels = (
        "from vfr_fast.solving import kernels; in_use, available = kernels(); print(*available)"
    )
    assert run(*python, "-c", kernels) == "portable\n"
    kinds = [kind for kind in KINDS if kind != "algebra"]
    assert len(run(*python, SMOKE, *kinds).splitlines()) == len(kinds)


@pytest.mark.recompiles
def test_the_sdist_answers(sdist, tmp_path):
    check_answers(install(sdist, tmp_path))


@pytest.mark.recompiles
def test_a_git_url_answers(tmp_path):
    check_answers(install(f"git+{ROOT.as_uri()}", tmp_path))
