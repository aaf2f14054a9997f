"""vfr info, and vfr --version"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from vfr_fast.cli.output import counted, print_lines

if TYPE_CHECKING:
    from vfr_fast.models.planning.machine import Machine

Facts = Iterator[tuple[str, str]]


@click.command()
def info() -> None:
    """Show the machine, our kernels, and whether llama.cpp suits it."""
    import platform

    from vfr_fast.models.planning.machine import this_machine
    from vfr_fast.solving import kernels

    machine = this_machine()
    in_use, available = kernels()
    facts = [
        ("vfr-fast", _version("vfr-fast") or "unknown"),
        ("Python", platform.python_version()),
        *_hardware(machine),
        ("Kernels", f"{in_use} (available: {', '.join(available)})"),
        *_settings(machine),
        *_llama(machine),
    ]
    print_lines(f"{name + ':':<18}{value}" for name, value in facts)


def _hardware(machine: "Machine") -> Facts:
    from vfr_fast.models.planning.settings import megabytes

    yield "Machine", f"{machine.system} {machine.architecture}"
    yield "CPU", machine.name
    yield "CPU features", " ".join(sorted(machine.features)) or "none known"
    usable = f"{machine.usable_cpus} of {counted(machine.logical_cpus, 'CPU')} usable"
    yield "Cores", f"{usable}, {counted(machine.performance_cores, 'performance core')}"
    memory = f"{megabytes(machine.available_memory)} of {megabytes(machine.memory)} available"
    yield "Memory", memory if machine.memory else "unknown"


def _settings(machine: "Machine") -> Facts:
    from vfr_fast.errors import InvalidError
    from vfr_fast.models.planning.settings import Settings, preferred_quantizations

    settings = Settings.for_machine(machine)
    try:
        settings = settings.overridden()
    except InvalidError as error:
        yield "Warning", str(error)
    threads = f"{counted(settings.threads, 'thread')}, {settings.prompt_threads} for prompts"
    yield "Model defaults", f"{threads}, context up to {settings.context}, no offload"
    yield "Quantizations", ", then ".join(preferred_quantizations(machine))


def _llama(machine: "Machine") -> Facts:
    from vfr_fast.models.planning import build
    from vfr_fast.models.planning.probe import probe

    installed = _version(build.BINDING)
    yield build.BINDING, installed or "not installed; `make llm` adds it"
    faults = []
    if installed:
        if installed != build.PINNED_VERSION:
            faults.append(f"this package needs {build.BINDING} {build.PINNED_VERSION}")
        findings = probe()
        if findings.system_info is not None:
            yield "Built with", " ".join(sorted(build.built_with(findings.system_info)))
            faults += build.why_slow(machine, findings.system_info)
        if unusable := build.why_unusable(machine, findings):
            faults.append(unusable)
    yield "Advised flags", build.cmake_arguments(machine)
    wrong_python = build.why_wrong_python(machine)
    yield from (("Warning", fault) for fault in [*faults, wrong_python] if fault)
    if faults:
        yield "Reinstall", build.reinstall_command(machine)


def _version(distribution: str) -> str | None:
    from importlib import metadata  # Slow to import, and only wanted here.

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None


def _print_version(context: click.Context, option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"vfr-fast {_version('vfr-fast') or 'unknown'}")
        context.exit()


version_option = click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version and exit.",
)
