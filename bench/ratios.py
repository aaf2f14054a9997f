"""The tables, each a list of rows of cells with its heading first."""

from statistics import median

from results import figure


def targets(rows):
    cells = [
        [row.title, target.goal, target.measured, "met" if target.met else "**missed**"]
        for row in rows
        for target in row.targets
    ]
    return [["Workload", "Target", "Measured", "Result"], *cells]


def times(rows):
    table = [["Workload", "Solver", "Build", "Solve", "Total", "Ratio", "Stopped", "Peak memory"]]
    for row in rows:
        first = row.series[0]
        labels = iter([f"**{row.title}**", row.each])
        for series in row.series:
            stages = map(median, (series.builds, series.solves))
            table.append(
                [
                    next(labels, ""),
                    f"vfr {series.name}" if series.ours else series.name,
                    *(map(duration, stages) if series.builds else ("", "")),
                    "≥ " * series.is_lower_bound + duration(series.typical),
                    "" if series is first else str(first.lead_over(series)),
                    f"{sum(series.capped)} of {len(series.capped)}" if any(series.capped) else "",
                    f"{figure(series.megabytes)} MB" if series.megabytes else "",
                ]
            )
    return table


def losses(rows):
    cells = [
        [row.title, ours.name, peer.name, str(peer.lead_over(ours))]
        for row in rows
        for ours in row.series
        for peer in row.series
        if ours.ours and not peer.ours and peer.lead_over(ours).at_least(1)
    ]
    return [["Workload", "Our call", "Peer", "The peer is ahead by"], *cells]


def duration(seconds):
    for unit, length in ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= length:
            return f"{figure(seconds / length)} {unit}"
    return f"{figure(seconds / 1e-9)} ns"
