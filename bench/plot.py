"""Time against entities, on log-log axes, with a panel for each workload that has several sizes."""

import io
from collections import defaultdict

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator
from ratios import duration

_PANELS = ("large", "mix", "dis")
_OUR_COLOUR = "#c1121f"
_PEER_COLOURS = ("#0072b2", "#009e73", "#e69f00", "#7b5ea7", "#555555")


def draw(rows):
    figure = Figure(figsize=(11, 5), layout="constrained")
    peers = (s.name for row in rows if row.workload in _PANELS for s in row.series if not s.ours)
    colours = dict(zip(dict.fromkeys(peers), _PEER_COLOURS, strict=False))
    panels = figure.subplots(
        1, len(_PANELS), sharey=True, subplot_kw={"xscale": "log", "yscale": "log"}
    )
    for axes, workload in zip(panels, _PANELS, strict=True):
        axes.set(title=workload, xlabel="entities")
        axes.grid(alpha=0.3)
        if shown := [row for row in rows if row.workload == workload]:
            _panel(axes, shown, colours)
    panels[0].set_ylabel("median CPU time (hollow: a lower bound)")
    panels[0].yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))
    return figure


def _panel(axes, rows, colours):
    lines = defaultdict(dict)
    for row in rows:
        for series in row.series:
            lines[series.name, series.ours][row.entities] = series
    for index, ((name, ours), points) in enumerate(lines.items()):
        colour = _OUR_COLOUR if ours else colours[name]
        axes.plot(
            list(points),
            [series.typical for series in points.values()],
            "o--" if ours and index else "o-",
            color=colour,
            label=f"vfr {name}" if ours else name,
        )
        for entities, series in points.items():
            if series.is_lower_bound:
                axes.plot(entities, series.typical, "o", color=colour, markerfacecolor="white")
    axes.set_xticks([row.entities for row in rows], [f"{row.entities:,}" for row in rows])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.tick_params(labelsize="small")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False)


def svg(rows):
    text = io.StringIO()
    # With no date and no random ids, the same results give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        draw(rows).savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()
