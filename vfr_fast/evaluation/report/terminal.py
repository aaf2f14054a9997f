"""The report in brief, within 100 columns."""

import textwrap

from vfr_fast.evaluation.report.summary import Summary, methods_of
from vfr_fast.evaluation.report.verdict import HEADLINES
from vfr_fast.evaluation.report.wording import figure, p_value

_WIDTH = 100
_HEADER = (
    "method", "right", "accuracy", "95% CI", "abst", "cert!", "cut", "calls", "tokens", "secs", "p",
)  # fmt: skip


def terminal_lines(summary: Summary) -> list[str]:
    run = summary["run"]
    key = (
        "abst: abstentions; cert!: wrong but certified; cut: truncated replies. Calls, tokens and "
        "seconds are means for a problem."
    )
    if run["comparisons"]:
        key += f" p: exact McNemar test against {run['reference']}."
    lines = [*_table(summary), "", *_wrapped("", key)]
    if extras := _extras(summary):
        lines += ["", *(line for extra in extras for line in _wrapped("", extra))]
    if run["warnings"]:
        lines.append("")
    for warning in run["warnings"]:
        lines += _wrapped("Warning: ", warning)
    lines += ["", HEADLINES[run["verdict"]["decision"]]]
    for reason in run["verdict"]["reasons"]:
        lines += _wrapped("- ", reason)
    return lines


def _table(summary: Summary) -> list[str]:
    tests = {
        each["second"]: p_value(each["mcnemar"])
        for each in summary["run"]["comparisons"]
        if each["first"] == summary["run"]["reference"]
    }
    rows: list[tuple[str, ...]] = [_HEADER]
    for method, own in methods_of(summary).items():
        low, high = own["wilson"]
        rows.append(
            (
                method,
                f"{own['correct']}/{own['problems']}",
                f"{own['accuracy']:.3f}",
                f"{low:.2f}-{high:.2f}",
                *(str(own[key]) for key in ("abstentions", "wrong_certified", "truncated_replies")),
                *(figure(own["cost"][key]["mean"]) for key in ("calls", "tokens", "seconds")),
                tests.get(method, "-"),
            )
        )
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    gap = "  " if first + sum(widths) + 2 * len(widths) <= _WIDTH else " "
    return [gap.join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def _extras(summary: Summary) -> list[str]:
    methods = methods_of(summary)
    extras = [
        f"Fallback rate of {method} by round: {', '.join(f'{rate:.3f}' for rate in rates)}."
        for method, own in methods.items()
        if (rates := own["fallback_by_round"])
    ]
    if (total := summary["run"]["joules"]) is not None:
        extras.append(f"Energy by the meter: {figure(total)} J in all.")
    if metered := [
        f"{method} {figure(own['joules']['mean'])}"
        for method, own in methods.items()
        if own["joules"]
    ]:
        extras.append(f"Joules for a problem: {', '.join(metered)}.")
    return extras


def _wrapped(lead: str, text: str) -> list[str]:
    indent = "  " if lead else ""
    return textwrap.wrap(lead + text, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
