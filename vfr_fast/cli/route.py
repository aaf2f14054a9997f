"""vfr route"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vfr_fast.cli import options
from vfr_fast.cli.inputs import check_source, read_problem
from vfr_fast.cli.output import print_lines, printable

if TYPE_CHECKING:
    from vfr_fast.routing import Router

_WIDEST_TOKEN = 24


def _checked_graph_path(
    context: click.Context, option: click.Parameter, path: str | None
) -> str | None:
    # The value is optional, so TEXT or a router's name could be taken for it.
    if path not in (None, "-") and not str(path).lower().endswith((".dot", ".gv")):
        raise click.BadParameter("FILE must end in .dot or .gv. Put any TEXT before --dot.")
    return path


@click.command(cls=options.TextCommand)
@click.argument("text", required=False)
@options.problem_file
@click.option(
    "--router",
    "router_path",
    type=click.Path(exists=True, dir_okay=False),
    help="A router file made by `vfr learn`.",
)
@click.option(
    "--dot",
    "graph_path",
    metavar="[FILE]",
    is_flag=False,
    flag_value="-",
    callback=_checked_graph_path,
    help="Export the DFAs for Graphviz, with the path of any problem given in red.",
)
@options.as_json
def route(
    text: str | None,
    file: str | None,
    router_path: str | None,
    graph_path: str | None,
    as_json: bool,
) -> None:
    """Show a problem's token classes, and the category that they give.

    The problem is TEXT, or --file, or else standard input. Nothing is solved.
    """
    from vfr_fast.files import write_atomically
    from vfr_fast.routing import Router
    from vfr_fast.routing.drawing import to_dot

    check_source(text, file)
    if graph_path == "-" and as_json:
        raise click.UsageError("With --json, give --dot a FILE.")
    router = Router.shipped() if router_path is None else Router.load(router_path)
    graph_only = graph_path is not None and text is None and file is None
    problem = None if graph_only else read_problem(text, file)
    if graph_path == "-":
        click.echo(to_dot(router, problem).encode(), nl=False)
        return
    if graph_path is not None:
        write_atomically(Path(graph_path), to_dot(router, problem).encode())
    if problem is None:
        return
    decision = _decision(router, problem)
    if as_json:
        click.echo(json.dumps(decision))
    else:
        print_lines(_lines(decision, router))


def _decision(router: Router, problem: str) -> dict[str, Any]:
    classes = router.alphabet.classes_of(problem)
    return {
        "category": router.route(problem),
        "accepted": [category for category, dfa in router.dfas.items() if dfa.accepts(classes)],
        "classes": [router.alphabet.names[number] for number in classes],
        "tokens": [
            {"text": token.text, "class": token.token_class, "kept": token.kept}
            for token in router.alphabet.tokens_of(problem)
        ],
    }


def _lines(decision: dict[str, Any], router: Router) -> Iterator[str]:
    spellings = [_shown(token["text"]) for token in decision["tokens"]]
    width = max(map(len, spellings), default=0)
    for spelling, token in zip(spellings, decision["tokens"], strict=True):
        name = token["class"] or "-"
        note = " (not kept)" if token["class"] and not token["kept"] else ""
        yield f"  {spelling:<{width}}  {name}{note}"
    classes, accepted = decision["classes"], decision["accepted"]
    cut = f" (cut at {len(classes)})" if len(classes) == router.alphabet.cut else ""
    rejected = [category for category in router.dfas if category not in accepted]
    yield f"Classes:  {' '.join(classes) or 'none'}{cut}"
    yield f"Accepted: {', '.join(accepted) or 'none'}"
    yield f"Rejected: {', '.join(rejected) or 'none'}"
    yield f"Category: {decision['category']}{'' if accepted else ' (the default)'}"


def _shown(spelling: str) -> str:
    text = printable(" ".join(spelling.split())) or "(line break)"
    return text if len(text) <= _WIDEST_TOKEN else text[: _WIDEST_TOKEN - 3] + "..."
