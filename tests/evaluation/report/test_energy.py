from datetime import datetime

import pytest
from report_records import problems, record

from vfr_fast.errors import InvalidError
from vfr_fast.evaluation.report.energy import Meter, energy_of
from vfr_fast.evaluation.report.power_log import read_power_log
from vfr_fast.evaluation.report.run import Run

T = 1_700_000_000  # 2023-11-14T22:13:20Z
RAMP = [(float(time), 2.0 * time) for time in range(0, 101, 10)]  # Its integral is time squared.


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "meter.csv"
    path.write_bytes(text.encode(encoding))
    return read_power_log(path)


@pytest.mark.parametrize(
    "text",
    [
        "1700000000,10.5\n1700000001,1250",
        "\ufeffTime,Watts\r\n1700000000,10.5\r\n,\r\n\r\n1700000001,1250\r\n",
        "Power log, time in seconds\rtime,watts\r1700000001,1250\r1700000000,10.5\r",
        'Bench meter,2\n"time", "watts"\n"1700000000", "10.5"\n"1700000001", "1,250"\n',
        "sep=;\nZeit;Leistung\n1700000000,0;10,5\n1700000001,0;1250,000\n",
        "time\tvolts\tpower_w\n1700000000000\t230\t10.5\n1700000001000\t230\t1250\n",
        "Power (kW),Energy (Wh),Power factor,Timestamp\n0.0105,1,1,1700000000\n1.25,2,1,1700000001",
        "time,mW\n1700000000,10500\n1700000001,1250000\n",
        "2023-11-14T22:13:20Z,10.5 W\n2023-11-14 23:13:21+01:00,1.25 kW\n",
        "Date,Time,W\n2023/11/15,0:13:20+02:00,10.5\n2023-11-14,22:13:21 UTC,1250\n",
        "time,watts,\n1700000000,10,\n1700000000,11,\n1700000001,1250,\n1700000002,,\n# end\n",
    ],
)
def test_a_log_as_it_is_really_saved(tmp_path, text):
    assert read(tmp_path, text) == [(T, pytest.approx(10.5)), (T + 1, pytest.approx(1250))]


def test_a_time_without_a_zone_is_local(tmp_path):
    text = "".join(f"{datetime.fromtimestamp(T + at)},5\n" for at in range(2))
    assert read(tmp_path, text) == [(T, 5), (T + 1, 5)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "fewer than two readings"),
        ("time,watts\n1,5\n2,lots\n", "line 3: 'lots' is not a number of watts"),
        ("1,5\n2,-5\n", "'-5' is not a number of watts"),
        ("1,5\n2,inf\n", "'inf' is not a number of watts"),
        ("03/04/2024 10:00,5\n", "line 1: '03/04/2024 10:00' is not a date and time with the year"),
        ("1,230,5\n2,230,5\n", "more than 2 columns"),
        ("time,cpu W,gpu W\n1,2,3\n", r"several columns hold power \(cpu W, gpu W\)"),
    ],
)
def test_a_log_that_cannot_be_read(tmp_path, text, message):
    with pytest.raises(InvalidError, match=f"meter.csv: .*{message}"):
        read(tmp_path, text)


def test_a_log_in_utf_16(tmp_path):
    with pytest.raises(InvalidError, match="save it as CSV UTF-8"):
        read(tmp_path, "1,5\n2,5\n", "utf-16")


@pytest.mark.parametrize(
    ("spans", "joules"),
    [
        ([(0, 100)], 10_000),
        ([(3, 4)], 7),
        ([(5, 25), (30, 40)], 1300),
        ([(5, 25), (10, 20), (5, 25)], 600),
        ([(100, 100)], 0),
        ([(-1, 5)], None),
        ([(95, 101)], None),
    ],
)
def test_integration(spans, joules):
    assert Meter(RAMP).joules(spans) == pytest.approx(joules)


def test_a_hole_is_not_bridged():
    meter = Meter([(0, 5), (1, 5), (2, 5), (60, 5), (61, 5)])
    assert meter.joules([(0, 2), (60, 61)]) == 15
    assert meter.joules([(20, 30)]) is None


def energy(*work):
    done = [record(at, method, True, spans=(span,)) for at, method, span in work]
    return energy_of(Run.of(problems(2), done), RAMP)


def test_a_shared_reply_is_charged_to_each_method_and_once_to_the_run():
    result = energy((0, "vfr", (0, 10)), (0, "basic-solver", (0, 10)), (1, "vfr", (10, 20)))
    assert (result.joules, result.warnings) == (400, [])
    assert {name: own["mean"] for name, own in result.methods.items()} == {
        "vfr": 200,
        "basic-solver": 100,
    }


def test_several_workers_leave_only_the_total():
    result = energy((0, "cot", (0, 20)), (1, "cot", (10, 30)))
    assert (result.joules, result.methods) == (900, {})
    assert "several workers" in result.warnings[0]


def test_a_log_that_ends_early():
    result = energy((0, "cot", (0, 10)), (1, "cot", (90, 130)))
    assert result.joules is None
    assert result.methods == {"cot": {"problems": 1, "mean": 100, "interval": None}}
    assert "does not cover the run: it ends 30 s early" in result.warnings[0]


def test_a_log_of_another_time():
    result = energy((0, "cot", (500, 510)))
    assert (result.joules, result.methods) == (None, {})
    assert "time zone" in result.warnings[0]
