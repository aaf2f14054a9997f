"""The C library installs, is small, and serves examples/c by each way of linking it."""

import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from commands import ROOT, need, run

EXAMPLE = ROOT / "examples" / "c"
HEADER = ROOT / "csrc" / "include" / "vfr.h"
MANUAL = (ROOT / "docs" / "c.md").read_text("utf-8")
PRINTED = """\
There is one order.
Dev > Cleo > Ana > Ben: valid
Dev > Ana > Cleo > Ben: not valid
  breaks "Cleo finished before Ana."
"""
STRICT = ("-Wall", "-Wextra", "-pedantic", "-Werror")
MOST_BYTES = 300_000

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses GNU binutils")


@dataclass(frozen=True)
class Target:
    tool_prefix: str = ""
    cmake_options: tuple = ()
    link_options: tuple = ()
    emulator: tuple = ()

    def tool(self, name):
        return self.tool_prefix + name

    def build(self, source, folder, *options):
        run("cmake", "-S", source, "-B", folder, *self.cmake_options, *options)
        run("cmake", "--build", folder)


TARGETS = {
    "native": Target(),
    "aarch64": Target(
        tool_prefix="aarch64-linux-gnu-",
        cmake_options=(f"-DCMAKE_TOOLCHAIN_FILE={ROOT}/csrc/tests/aarch64.cmake",),
        link_options=("-static",),
        emulator=("qemu-aarch64", "-cpu", "cortex-a72"),
    ),
}


@pytest.fixture(scope="module", params=TARGETS)
def target(request):
    target = TARGETS[request.param]
    need(target.tool("gcc"), *target.emulator[:1])
    return target


@pytest.fixture(scope="module")
def prefix(target, tmp_path_factory):
    """An installation that is neither where it was configured to be nor where it was put."""
    folder = tmp_path_factory.mktemp("library")
    target.build(ROOT / "csrc", folder / "build", "-DCMAKE_INSTALL_LIBDIR=lib")
    staging = folder / "staging"
    run("cmake", "--install", folder / "build", "--prefix", "/opt/vfr", DESTDIR=str(staging))
    return Path(staging, "opt", "vfr").rename(folder / "moved")


def pkg_config(prefix, *options):
    need("pkg-config")
    folder = str(prefix / "lib" / "pkgconfig")
    return shlex.split(run("pkg-config", *options, "vfr", PKG_CONFIG_PATH=folder))


def link(target, prefix, program, *options):
    flags = [*options, *pkg_config(prefix, "--cflags", "--libs"), *target.link_options]
    run(target.tool("gcc"), "-std=c99", *STRICT, EXAMPLE / "race.c", "-o", program, *flags)
    return program


def test_the_example_with_cmake(target, prefix, tmp_path):
    target.build(EXAMPLE, tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert run(*target.emulator, tmp_path / "race") == PRINTED


def test_the_example_with_pkg_config(target, prefix, tmp_path):
    assert run(*target.emulator, link(target, prefix, tmp_path / "race")) == PRINTED


def test_pkg_config_has_the_headers_version(prefix):
    (version,) = pkg_config(prefix, "--modversion")
    assert f'#define VFR_VERSION "{version}"' in (prefix / "include" / "vfr.h").read_text()


@linux_only
def test_the_stripped_library_is_small_and_still_links(target, prefix, tmp_path):
    stripped = tmp_path / "libvfr.a"
    run(target.tool("strip"), "--strip-unneeded", prefix / "lib" / "libvfr.a", "-o", stripped)
    program = link(target, prefix, tmp_path / "race", f"-L{tmp_path}", "-Wl,--gc-sections", "-s")
    assert run(*target.emulator, program) == PRINTED
    assert stripped.stat().st_size < MOST_BYTES


@linux_only
def test_the_library_defines_the_header_and_no_name_without_the_prefix(target, prefix):
    listing = run(target.tool("nm"), "--extern-only", "--defined-only", prefix / "lib" / "libvfr.a")
    symbols = set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.M))
    assert declared_functions() <= symbols
    assert [symbol for symbol in symbols if not symbol.startswith("vfr_")] == []


def declared_functions():
    return set(re.findall(r"\b(vfr_\w+)\(", HEADER.read_text()))


def test_the_manual_names_each_function_and_shows_what_the_example_prints():
    assert {name for name in declared_functions() if f"`{name}`" not in MANUAL} == set()
    assert PRINTED in MANUAL


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("standard", ["c99", "c11", "c++11", "c++20"])
def test_the_header_stands_alone(compiler, standard):
    need(compiler)
    language = standard.rstrip("0123456789")
    run(compiler, f"-std={standard}", *STRICT, "-fsyntax-only", "-x", language, HEADER)


def test_clang_accepts_the_neon_code():
    """It is what a Mac compiles. Clang finds the ARM headers through the cross compiler."""
    need("clang", "aarch64-linux-gnu-gcc")
    sources = sorted((ROOT / "csrc").glob("*/*_neon.c"))
    flags = ["-std=c11", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/csrc", f"-I{HEADER.parent}"]
    run("clang", "--target=aarch64-linux-gnu", "-fsyntax-only", *flags, *sources)


def test_a_project_that_includes_the_source_keeps_its_own_settings(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.18)
        project(outer LANGUAGES C)
        set(BUILD_SHARED_LIBS ON)
        set(SKBUILD 2)
        add_subdirectory("{ROOT}" vfr EXCLUDE_FROM_ALL)
        add_executable(race "{EXAMPLE}/race.c")
        target_link_libraries(race PRIVATE vfr::vfr)
    """)
    build = tmp_path / "build"
    TARGETS["native"].build(tmp_path, build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    assert run(build / "race") == PRINTED
    commands = (build / "compile_commands.json").read_text()
    assert [word for word in ("-DNDEBUG", "csrc/tests/", ".pyx") if word in commands] == []
