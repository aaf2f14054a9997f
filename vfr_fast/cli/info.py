"""vfr info, and vfr --version"""

import click

from vfr_fast.cli.output import print_lines


@click.command()
def info() -> None:
    """Show the version, the machine and the kernels in use."""
    import platform

    from vfr_fast.solving import kernels

    in_use, available = kernels()
    facts = {
        "vfr-fast": _version("vfr-fast") or "unknown",
        "Python": platform.python_version(),
        "Machine": f"{platform.system()} {platform.machine()}",
        "Kernels": f"{in_use} (available: {', '.join(available)})",
        "llama-cpp-python": _version("llama-cpp-python") or "not installed; `make llm` adds it",
    }
    print_lines(f"{name + ':':<18}{value}" for name, value in facts.items())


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
