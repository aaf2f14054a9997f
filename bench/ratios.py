"""The table that a run ends with."""

# How many times faster one of our calls should be than a peer. They are shown, never asserted.
TARGETS = {
    ("small", "solve", "tuned CP-SAT"): 50,
    ("small", "ask", "itertools"): 3,
    ("small", "ask", "tuned itertools"): 3,
}


def table(workload: str, seconds: dict[tuple[str, str | None], float]) -> list[str]:
    """`seconds` is keyed by (our call, None), (peer, "build") and (peer, "solve")."""
    ours = {name: time for (name, stage), time in seconds.items() if stage is None}
    peers = {
        name: (time, seconds[name, "solve"])
        for (name, stage), time in seconds.items()
        if stage == "build" and (name, "solve") in seconds
    }
    rows = [["", "build us", "solve us", "total us", *(f"/ {call}" for call in ours)]]
    rows += [[f"vfr {call}", "", "", _micro(time)] for call, time in ours.items()]
    verdicts = []
    for peer, (build, solve) in peers.items():
        ratios = {call: (build + solve) / time for call, time in ours.items()}
        times = map(_micro, (build, solve, build + solve))
        rows.append([peer, *times, *(f"{ratio:,.2f}x" for ratio in ratios.values())])
        for call, ratio in ratios.items():
            if target := TARGETS.get((workload, call, peer)):
                outcome = "met" if ratio >= target else "MISSED"
                verdicts.append(f"{call} against {peer}: {ratio:,.2f}x; target {target}x {outcome}")
    legend = "A ratio is the peer's total over our time: above 1x we are faster."
    return [*_aligned(rows), "", legend, *verdicts]


def _micro(seconds):
    return f"{seconds * 1e6:,.1f}"


def _aligned(rows):
    widths = [max(len(row[i]) for row in rows if i < len(row)) for i in range(len(rows[0]))]
    for name, *cells in rows:
        numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
        yield "  ".join([name.ljust(widths[0]), *numbers])
