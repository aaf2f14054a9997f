"""A router as a Graphviz graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from vfr_fast.routing.dfa import Dfa
from vfr_fast.routing.router import Router

_NAMES_PER_LINE = 4
_TAKEN = ", color=red, penwidth=2"
# With its default effort, dot takes too long over a router of the shipped one's size.
_MANY_LINES = 200
_QUICK_LAYOUT = "  nslimit=1; mclimit=0.1; splines=line;"


def to_dot(router: Router, text: str | None = None) -> str:
    """One cluster for each DFA, with the path that `text` takes in red."""
    classes = None if text is None else router.alphabet.classes_of(text)
    title = f"The first to accept wins; otherwise {router.default}. A missing arrow rejects."
    lines = ["digraph router {", f"  rankdir=LR; label={_label(title)}; node [shape=circle];"]
    for rank, (category, dfa) in enumerate(router.dfas.items(), 1):
        lines.append(f"  subgraph cluster_{category} {{")
        lines.append(f"    label={_label(f'{rank}. {category}')};")
        lines += (f"    {line};" for line in _graph(category, dfa, router.alphabet.names, classes))
        lines.append("  }")
    if len(lines) > _MANY_LINES:
        lines.insert(1, _QUICK_LAYOUT)
    return "\n".join([*lines, "}", ""])


def _graph(
    prefix: str, dfa: Dfa, names: Sequence[str], classes: Sequence[int] | None
) -> Iterator[str]:
    path = (
        []
        if classes is None
        else list(accumulate(classes, lambda s, c: dfa.table[s][c], initial=0))
    )
    steps = set(pairwise(path))
    sinks = {state for state, row in enumerate(dfa.table) if set(row) == {state}}
    hidden = sinks - dfa.accepting - {0, *path}
    yield f"{prefix}_start [shape=point]"
    yield f"{prefix}_start -> {prefix}_0"
    for state, row in enumerate(dfa.table):
        if state in hidden:
            continue
        shape = "doublecircle" if state in dfa.accepting else "circle"
        yield f"{prefix}_{state} [label={state}, shape={shape}{_TAKEN * (state in path)}]"
        arrows = defaultdict(list)
        for name, target in zip(names, row, strict=True):
            arrows[target].append(name)
        complete = hidden.isdisjoint(arrows)
        for target, taken_on in arrows.items():
            if target not in hidden:
                label = _label(*_arrow_lines(taken_on, names, complete))
                style = _TAKEN * ((state, target) in steps)
                yield f"{prefix}_{state} -> {prefix}_{target} [label={label}{style}]"


def _arrow_lines(taken_on: list[str], names: Sequence[str], complete: bool) -> list[str]:
    if len(taken_on) == len(names):
        return ["(any)"]
    if complete and 2 * len(taken_on) > len(names):
        return ["(any other)"]
    starts = range(0, len(taken_on), _NAMES_PER_LINE)
    return [", ".join(taken_on[start : start + _NAMES_PER_LINE]) for start in starts]


def _label(*lines: str) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
