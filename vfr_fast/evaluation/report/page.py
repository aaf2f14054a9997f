"""The report as one HTML page, which needs no network and runs no script."""

import json
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import jinja2

from vfr_fast.evaluation.report import statistics, wording
from vfr_fast.evaluation.report.measures import is_wrong_certified
from vfr_fast.evaluation.report.plots import plots_of
from vfr_fast.evaluation.report.run import Run
from vfr_fast.evaluation.report.summary import Summary, methods_of
from vfr_fast.evaluation.report.verdict import HEADLINES


def page_of(run: Run, summary: Summary) -> str:
    methods = methods_of(summary)
    sizes = sorted(_keys(methods.values(), "by_entities"), key=int)
    categories = sorted(_keys(methods.values(), "by_category"))
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        figure=wording.figure, p_value=wording.p_value, counted=wording.counted, setting=_setting
    )
    environment.tests["wrong_certified"] = is_wrong_certified
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    page: str = environment.from_string(template).render(
        run=summary["run"],
        methods=methods,
        problems=run.problems,
        records=run.methods,
        sizes=sizes,
        categories=categories,
        failures=_keys(methods.values(), "failures"),
        plots=plots_of(methods, sizes, categories) if methods else None,
        headlines=HEADLINES,
        resamples=statistics.RESAMPLES,
        significance=statistics.SIGNIFICANCE,
    )
    return page


def _keys(methods: Iterable[dict[str, Any]], field: str) -> list[str]:
    return list(dict.fromkeys(key for own in methods for key in own[field]))


def _setting(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
