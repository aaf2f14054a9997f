"""`vfr model`: the models kept on this machine."""

import click

from vfr_fast.cli.tune import tune
from vfr_fast.models import cache, sources
from vfr_fast.models.loading import require_extra


@click.group()
def model() -> None:
    """Download, list, remove and tune language models."""


model.add_command(tune)


@model.command()
@click.argument("ref")
def pull(ref: str) -> None:
    """Download a model and print the path of its file.

    REF is an alias from `vfr model list`, or a Hugging Face repository: OWNER/NAME,
    OWNER/NAME:QUANTIZATION or OWNER/NAME:FILE.gguf.
    """
    source = sources.parse(ref)
    require_extra()
    from vfr_fast.models.planning.build import require_usable
    from vfr_fast.models.planning.machine import this_machine
    from vfr_fast.models.planning.probe import probe

    require_usable(this_machine(), probe())  # Converting and checking a model both run llama.cpp.
    from vfr_fast.models.pulling.pull import pull as pull_source

    click.echo(pull_source(source))


@model.command(name="list")
def list_models() -> None:
    """Show the aliases and every pulled model."""
    pulled = cache.pulled()
    rows = [("MODEL", "SIZE", "SOURCE")]
    for source in dict.fromkeys([*sources.ALIASES.values(), *pulled]):
        size = (
            f"{pulled[source].stat().st_size / 1e6:,.0f} MB" if source in pulled else "not pulled"
        )
        rows.append((str(source), size, source.spelled_out()))
    width = max(len(name) for name, _, _ in rows)
    for name, size, origin in rows:
        click.echo(f"{name:<{width}}  {size:>10}  {origin}")
    click.echo(f"Models are kept in {cache.folder()}", err=True)


@model.command()
@click.argument("ref")
def remove(ref: str) -> None:
    """Delete a pulled model, and any unfinished download of it."""
    source = sources.parse(ref)
    cache.remove(source)
    click.echo(f"Removed {source}", err=True)
