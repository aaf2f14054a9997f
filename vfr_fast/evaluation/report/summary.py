"""The content of summary.json: each method under its name, beside `version` and `run`."""

import json
from collections.abc import Mapping
from itertools import combinations
from typing import Any, TypeAlias

from vfr_fast.evaluation.report.energy import Energy, energy_of
from vfr_fast.evaluation.report.measures import COSTS, measures, score
from vfr_fast.evaluation.report.run import Run
from vfr_fast.evaluation.report.statistics import disagreements, estimate, mcnemar
from vfr_fast.evaluation.report.verdict import is_crippled, verdict
from vfr_fast.evaluation.report.wording import counted

VERSION = 1
Summary: TypeAlias = dict[str, Any]

# The others are compared with the first of these that ran: the subject of either paper.
_SUBJECTS = ("vfr", "auto")
_READ_BY_RULES = ("rules", "auto", "pvs")
_PAIRED_COSTS = ("calls", "tokens", "seconds")


def summarize(
    run: Run, config: Mapping[str, Any], readings: list[tuple[float, float]] | None = None
) -> Summary:
    energy = energy_of(run, readings) if readings else Energy(None, {}, [])
    categories = run.split(lambda problem: problem.category)
    sizes = run.split(lambda problem: problem.entities)
    methods = {
        method: {
            **measures(records.values(), config.get("rounds") or 0),
            "joules": energy.methods.get(method),
            "by_entities": _scores(sizes, method),
            "by_category": _scores(categories, method),
        }
        for method, records in run.methods.items()
    }
    reference = next((name for name in (*_SUBJECTS, *methods) if name in methods), None)
    ordered = sorted(methods, key=lambda method: method != reference)
    return {
        "version": VERSION,
        **methods,
        "run": {
            "config": json.loads(json.dumps(dict(config), default=str), parse_constant=str),
            "problems": len(run.problems),
            "derived_readings": sum(problem.derived for problem in run.problems),
            "methods": list(methods),
            "warnings": _warnings(methods, len(run.problems)) + _circularity(run) + energy.warnings,
            "joules": energy.joules,
            "verdict": verdict(run),
            "verdict_by_category": {name: verdict(part) for name, part in categories.items()},
            "reference": reference,
            "comparisons": [
                _comparison(run, first, second, with_costs=first == reference)
                for first, second in combinations(ordered, 2)
            ],
        },
    }


def methods_of(summary: Summary) -> dict[str, Any]:
    return {method: summary[method] for method in summary["run"]["methods"]}


def _scores(parts: Mapping[Any, Run], method: str) -> dict[str, Any]:
    return {
        str(key): score(part.methods[method].values())
        for key, part in parts.items()
        if method in part.methods
    }


def _comparison(run: Run, first: str, second: str, with_costs: bool) -> dict[str, Any]:
    ours, theirs = run.matched(first, second)
    only_first, only_second = disagreements(ours, theirs)
    differences = None
    if with_costs and ours:
        pairs = [(a.cost, b.cost) for a, b in zip(ours, theirs, strict=True)]
        differences = {
            name: estimate([COSTS[name](a) - COSTS[name](b) for a, b in pairs])
            for name in _PAIRED_COSTS
        }
    return {
        "first": first,
        "second": second,
        "problems": len(ours),
        "only_first": only_first,
        "only_second": only_second,
        "mcnemar": mcnemar(only_first, only_second),
        "cost_difference": differences,
    }


def _warnings(methods: dict[str, Any], problems: int) -> list[str]:
    warnings = []
    for method, own in methods.items():
        if wrong := own["wrong_certified"]:
            warnings.append(f"{method} certified {counted(wrong, 'answer')} graded as wrong.")
        if is_crippled(own["lost_to_truncation"], own["problems"]):
            warnings.append(
                f"{method} is held back by its token cap: {own['truncated_replies']} of its "
                f"{own['replies']} replies were truncated, and it missed "
                f"{counted(own['lost_to_truncation'], 'problem')} with such a reply. "
                "Raise the cap for a fair comparison."
            )
        if own["problems"] < problems:
            warnings.append(f"{method} has done only {own['problems']} of {problems} problems.")
    return warnings


def _circularity(run: Run) -> list[str]:
    derived = sum(problem.derived for problem in run.problems)
    favoured = [method for method in run.methods if method in _READ_BY_RULES]
    if not (derived and favoured):
        return []
    return [
        f"For {counted(derived, 'problem')}, the gold reading and any whole order that the file "
        "lacked come from the rule reader, checked against the file's answer. Methods that use "
        f"that reader ({', '.join(favoured)}) agree with them by construction."
    ]
