"""The page's plots, as SVG elements that are narrow enough for a phone."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from vfr_fast.evaluation.report.wording import figure

_WIDTH = 3.9
_HEIGHT = 3.1
_MOST_CATEGORIES = 12
_MOST_SIZE_TICKS = 10
_COST_LABELS = {"calls": "model calls", "tokens": "tokens", "seconds": "seconds"}
# Eight colours and seven shapes, so that no two methods look alike.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#333333", "#882255")
_MARKERS = "os^DvPX"
_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "markers.fillstyle": "none",  # Methods that tie show through each other.
    "lines.markersize": 7,
    "lines.markeredgewidth": 1.4,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e8e8e8",
    "figure.constrained_layout.use": True,
}


class Plots(NamedTuple):
    key: str
    costs: list[str]
    entities: str | None
    categories: list[str]


def plots_of(methods: dict[str, Any], sizes: list[str], categories: list[str]) -> Plots:
    looks = {
        method: {"color": _COLOURS[at % len(_COLOURS)], "marker": _MARKERS[at % len(_MARKERS)]}
        for at, method in enumerate(methods)
    }
    with _styled():
        return Plots(
            _key(looks),
            [_against_cost(methods, looks, cost) for cost in _COST_LABELS],
            _against_entities(methods, looks, sizes) if sizes else None,
            [_in_category(methods, looks, name) for name in categories]
            if 1 < len(categories) <= _MOST_CATEGORIES
            else [],
        )


@contextmanager
def _styled() -> Iterator[None]:
    """The user's own matplotlib settings, which may ask for TeX, are set aside."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # The browser draws text.
        yield


def _key(looks: dict[str, Any]) -> str:
    rows = (len(looks) + 1) // 2
    page = Figure((_WIDTH, 0.2 * rows + 0.2))
    page.set_layout_engine("none")
    handles = [Line2D([], [], linestyle="", **look) for look in looks.values()]
    page.legend(handles, list(looks), loc="center left", ncols=2, frameon=False)
    return _svg(page, "key")


def _against_cost(methods: dict[str, Any], looks: dict[str, Any], cost: str) -> str:
    page, axes = _accuracy_axes()
    means = [own["cost"][cost]["mean"] for own in methods.values()]
    for (method, own), mean in zip(methods.items(), means, strict=True):
        axes.errorbar(
            mean,
            own["accuracy"],
            xerr=_whiskers(mean, own["cost"][cost]["interval"]),
            yerr=_whiskers(own["accuracy"], own["wilson"]),
            elinewidth=0.7,
            **looks[method],
        )
    most = axes.dataLim.x1 if max(means) > 0 else 1
    axes.set_xlim(-0.05 * most, 1.08 * most)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=cost != "seconds"))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: figure(value)))
    axes.set_xlabel(f"{_COST_LABELS[cost]} for a problem")
    return _svg(page, cost)


def _against_entities(methods: dict[str, Any], looks: dict[str, Any], sizes: list[str]) -> str:
    page, axes = _accuracy_axes()
    for method, own in methods.items():
        accuracies = [score["accuracy"] for score in own["by_entities"].values()]
        axes.plot(list(map(int, own["by_entities"])), accuracies, linewidth=1, **looks[method])
    if len(sizes) <= _MOST_SIZE_TICKS:
        axes.set_xticks(list(map(int, sizes)))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("entities in the problem")
    return _svg(page, "entities")


def _in_category(methods: dict[str, Any], looks: dict[str, Any], category: str) -> str:
    page = Figure((_WIDTH, 0.2 * len(methods) + 0.9))
    axes = page.subplots()
    for row, (method, own) in enumerate(methods.items()):
        if score := own["by_category"].get(category):
            whiskers = _whiskers(score["accuracy"], score["wilson"])
            axes.errorbar(score["accuracy"], row, xerr=whiskers, elinewidth=1, **looks[method])
    axes.set_yticks(range(len(methods)), list(methods))
    axes.set(xlim=(-0.04, 1.04), ylim=(len(methods) - 0.5, -0.5), xlabel="accuracy")
    title = "".join(letter if letter.isprintable() else " " for letter in category)
    page.suptitle("\n".join(textwrap.wrap(title, 40, max_lines=2)), fontweight="bold", fontsize=9)
    return _svg(page, f"category {category!a}")


def _accuracy_axes() -> tuple[Figure, Axes]:
    page = Figure((_WIDTH, _HEIGHT))
    axes = page.subplots()
    axes.set(ylim=(-0.04, 1.04), ylabel="accuracy")
    return page, axes


def _whiskers(value: float, interval: list[float] | None) -> list[list[float]]:
    low, high = interval or (value, value)
    return [[max(0.0, value - low)], [max(0.0, high - value)]]


def _svg(page: Figure, name: str) -> str:
    """`name` salts the ids, which must differ between the plots of one page."""
    text = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": name}):
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        page.savefig(text, format="svg", metadata=metadata)
    tag, _, body = text.getvalue().partition("<svg")[2].partition(">")
    # HTML needs no namespaces, and the page's style sets the size.
    tag = re.sub(r' (?:xmlns|xmlns:xlink|width|height)="[^"]*"', "", tag)
    return f"<svg{tag}>" + re.sub(r'<g id="[^"]*"', "<g", body)
