import json
import sys
from html.parser import HTMLParser

import pytest
from report_records import problems, record, records

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation import report
from vfr_fast.evaluation.records import Grade, Problem, Question, Trace

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


class Page(HTMLParser):
    def __init__(self, directory):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed((directory / "report.html").read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text.strip())


def summary_in(directory):
    return json.loads((directory / "summary.json").read_text(), parse_constant=pytest.fail)


def test_a_full_page_stands_alone_and_keeps_text_as_text(tmp_path):
    odd = '"><img src=x> {{ 1 }} $\\oops$ 猫'
    asked = [
        Problem(f"id{odd}", Question(f"text{odd}\ud800"), f"gold{odd}", odd, 3),
        Problem("p1", Question("Text."), "a", "ordering", 5),
    ]
    first = record(0, "pvs", False, calls=1, truncated=1, spans=((0, 1),))._replace(
        problem=f"id{odd}",
        answer=f"answer{odd}",
        trust="certified",
        grade=Grade(False, "semantic_mismatch", Trace(1, 1, 1, 0.5, 1, 1)),
        accepted_round=0,
    )
    log = tmp_path / "meter.csv"
    log.write_text("0,7\n5,7\n")
    out = tmp_path / "out"
    lines = report.write(out, {"model": f"model{odd}"}, asked, [first, record(1, "cot", True)], log)

    page = Page(out)
    shown = {f"{lead}{odd}" for lead in ("id", "gold", "✗ answer", "model")} | {f"text{odd}?"}
    assert shown <= set(page.texts)
    assert page.texts.count(odd) == 2  # A plot's title and a table's heading.
    assert {"wrong but certified", "Fallback rate of pvs", "Span coverage"} <= set(page.texts)
    assert page.tags.count("svg") == 8
    assert not {"img", "script", "link"} & set(page.tags)
    assert all(value[0] == "#" for name, value in page.attributes if name.endswith(("href", "src")))
    assert "Energy by the meter: 7 J in all." in lines
    assert summary_in(out)["pvs"]["joules"]["mean"] == 7
    assert sorted(path.name for path in out.iterdir()) == ["report.html", "summary.json"]


def test_one_problem_that_every_method_misses_at_no_cost(tmp_path):
    done = [record(0, method, False) for method in ("direct", "self-consistency", "vfr")]
    report.write(tmp_path, {}, problems(1), done)
    summary = summary_in(tmp_path)
    assert summary["vfr"]["accuracy"] == 0
    assert summary["vfr"]["wilson"] == pytest.approx([0, 0.7935], abs=1e-4)
    assert "vfr got no problem right." in Page(tmp_path).texts


def test_a_run_with_no_records(tmp_path):
    assert "No verdict" in report.write(tmp_path, {}, problems(1), [])
    assert summary_in(tmp_path)["run"]["methods"] == []


def test_a_bad_power_log_does_not_lose_the_report(tmp_path):
    with pytest.raises(InvalidError, match=r"none\.csv: No such file.*written without energy"):
        report.write(tmp_path, {}, problems(2), records("cot", {0}, 2), tmp_path / "none.csv")
    assert summary_in(tmp_path)["cot"]["accuracy"] == 0.5
    assert "svg" in Page(tmp_path).tags


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(InvalidError, match=r"^the report needs scipy; .*'\.\[eval\]'$"):
        report.require()
