"""The axis of a series: where it comes from, its unit, and steps that are uneven."""

from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from support import argand, as_read, refusal, report

ROWS = 240
MARCH = datetime(2024, 3, 1)
HOUR = 1 / 3600
DAY = 1 / 86400


def table(heading, cells, rows=ROWS, delimiter=",", after=""):
    """A tone of height 2 whose period is ten rows."""
    lines = (f"{cells(row)}{delimiter}{2 * np.sin(np.pi * row / 5):.5f}{after}\n" for row in range(rows))
    Path("table.txt").write_text(heading + "".join(lines))
    return "table.txt"


def sampled(times, curve, heading="time (s),x\n", digits=".9g"):
    Path("table.txt").write_text(heading + "".join(f"{time:{digits}},{curve(time):.9g}\n" for time in times))
    return "table.txt"


def hours(form):
    return lambda row: (MARCH + timedelta(hours=row)).strftime(form)


def days(form):
    return lambda row: (MARCH + timedelta(days=row)).strftime(form)


def strongest(*arguments):
    found = report("spectrum", *arguments)
    assert {peak["channel"] for peak in found["peaks"]} == {1}
    return found["peaks"][0]["frequency"], found["peaks"][0]["value"]


def assert_rate(path, rate, unit="Hz", *flags):
    found = report("spectrum", path, *flags)
    assert (found["rate"], found["frequency_unit"]) == (pytest.approx(rate, rel=1e-6), unit)
    assert found["shape"] == [ROWS // 2 + 1, 2]
    assert (found["peaks"][0]["frequency"], found["peaks"][0]["value"]) == pytest.approx(
        (rate / 10, 2), rel=1e-3
    )


@pytest.mark.parametrize(
    ("heading", "cells", "rate", "unit"),
    [
        ("time,x\n", lambda row: 1_700_000_000_123_456_789 + 1000 * row, 1e6, "Hz"),
        ("timestamp,x\n", lambda row: 1_700_000_000_123_456 + 500 * row, 2000, "Hz"),
        ("", lambda row: 1_700_000_000_123 + 10 * row, 100, "Hz"),
        ("epoch,x\n", lambda row: f"1700000000.{row:06}", 1e6, "Hz"),
        ("time,seconds_elapsed,x\n", lambda row: f"{17 * 10**17 + 10**7 * row},{row / 100}", 100, "Hz"),
        ("TimeUS,x\n", lambda row: 52_000_000 + 2500 * row, 400, "Hz"),
        (
            "stamp.sec,stamp.nanosec,x\n",
            lambda row: f"{1700000000 + row // 50},{row % 50 * 2 * 10**7}",
            50,
            "Hz",
        ),
        ('"Time\n(ms)","Force\r\n(kN)"\n', lambda row: row, 1000, "Hz"),
        ("Year,x\n", lambda row: 1750 + row, 1, "cycles/year"),
        ("", lambda row: 1750 + row, 1, "cycles/year"),
        ("decimal year,x\n", lambda row: f"{1990 + (row + 0.5) / 12:.3f}", 12, "cycles/year"),
        ("month,x\n", lambda row: row + 1, 1, "cycles/month"),
        ("Year,Month,x\n", lambda row: f"{1990 + row // 12},{row % 12 + 1}", 12, "cycles/year"),
        (
            "year,month,x\n",
            lambda row: date(1990 + row // 12, row % 12 + 1, 1).strftime("%Y,%b"),
            12,
            "cycles/year",
        ),
        ("when,x\n", lambda row: f"{1990 + row // 12}-{row % 12 + 1:02}", 12, "cycles/year"),
        ("date,x\n", lambda row: date(1990 + row // 12, row % 12 + 1, 15), 12 / 365.2425 * DAY, "Hz"),
        ("Position (mm),x\n", lambda row: row / 4, 4, "cycles/mm"),
        ("depth_m,x\n", lambda row: row, 1, "cycles/m"),
        ("x [µm],z\n", lambda row: 100 - row / 2, 2, "cycles/µm"),
        ("time (ticks),x\n", lambda row: 5 * row, 0.2, "cycles/ticks"),
        ("MJD,x\n", lambda row: 60000 + row / 4, 4 * DAY, "Hz"),
        ("date,x\n", lambda row: 45000 + row, DAY, "Hz"),
        ("day,month,year,hour,x\n", hours("%d,%m,%Y,%H"), HOUR, "Hz"),
        ("", hours("%Y,%m,%d,%H"), HOUR, "Hz"),
        ("year,doy,hour,x\n", hours("%Y,%j,%H"), HOUR, "Hz"),
        ("date,hour,x\n", hours("%Y-%m-%d,%H"), HOUR, "Hz"),
        ("time,site,date,x\n", hours("%H:%M,north,%d.%m.%Y"), HOUR, "Hz"),
        ("date,x\n", days("%-d %b %Y"), DAY, "Hz"),
        ("date,x\n", days('"%B %-d, %Y"'), DAY, "Hz"),
        ("date,x\n", hours("%d-%b-%y %H:%M:%S"), HOUR, "Hz"),
        ("date,x\n", days("%Y%m%d"), DAY, "Hz"),
        ("TIMESTAMP_START,x\n", hours("%Y%m%d%H%M"), HOUR, "Hz"),
        ("at,x\n", lambda row: f"10:00:{(row + 3) // 8:02}", 8, "Hz"),
        ("time,x\n", lambda row: f"{row / 800:.3f}", 800, "Hz"),
        ("time,x\n", lambda row: f"{row / 1024:.3f}", 1024, "Hz"),
        ("x-axis,1\nsecond,Volt\n", lambda row: f"{0.01 + row / 40000:.2E}", 40000, "Hz"),
    ],
)
def test_the_axis_has_its_rate_and_its_unit(heading, cells, rate, unit):
    assert_rate(table(heading, cells), rate, unit)


@pytest.mark.parametrize(
    ("heading", "cells", "rate"),
    [
        ("#YY MM DD hh mm TIDE\n#yr mo dy hr mn m\n", hours("%Y %m %d %H %M"), HOUR),
        ("date level\n", days("%-d %b %Y"), DAY),
        ("", hours("%b %d %Y %H:%M"), HOUR),
        ("", lambda row: f"{row / 50} {2 * np.sin(np.pi * row / 5):.5f} {row / 50}", 50),
    ],
)
def test_a_time_may_be_split_by_spaces(heading, cells, rate):
    found = report("spectrum", table(heading, cells, delimiter=" "))
    assert found["rate"] == pytest.approx(rate)
    assert all(
        peak["value"] < 0.01 or peak["frequency"] == pytest.approx(rate / 10) for peak in found["peaks"]
    )


LABVIEW = (
    "LabVIEW Measurement\t\nTime\t03:04:05.5\n***End_of_Header***\t\n\t\nChannels\t1\t\nSamples\t240\t\n"
    "Y_Unit_Label\tVolts\t\nX0\t0.0E+0\t\nDelta_X\t0.001000\t\n***End_of_Header***\t\t\nX_Value\tVoltage\tComment\n"
)
BESIDE = ["Record Length,240,Points", "Sample Interval,2.0e-3,s", ",,", "Source,CH1,", "Horizontal Units,s,"]


@pytest.mark.parametrize(
    ("heading", "cells", "layout", "rate"),
    [
        ("X,CH1,Start,Increment,\nSequence,Volt,-4e-04,1e-05\n", lambda row: row, {"after": ","}, 1e5),
        ("X,CH1,Start,Increment,\nSequence,Volt,-4e-04,1e-05\n", lambda row: "", {"after": ","}, 1e5),
        ("CH1,Start,Increment,\nVolt,-4e-04,1e-05\n", lambda row: "", {"delimiter": "", "after": ","}, 1e5),
        ("# gain = 2, sample rate = 2.5 kHz\n", lambda row: "", {"delimiter": ""}, 2500),
        ("Sampling Rate (Hz),512\nsample,x\n", lambda row: row + 1, {}, 512),
        ("Sample interval: 20 ms\nx\n", lambda row: "", {"delimiter": ""}, 50),
        (LABVIEW, lambda row: f"{row / 1000:f}", {"delimiter": "\t"}, 1000),
        (LABVIEW, lambda row: "", {"delimiter": "\t"}, 1000),
        ("", lambda row: f"{BESIDE[row] if row < 5 else ',,'},{row / 500 - 0.08:.6f}", {"after": ","}, 500),
        ("", lambda row: BESIDE[row] if row < 5 else ",,", {}, 500),
    ],
)
def test_settings_tell_the_step(heading, cells, layout, rate):
    assert_rate(table(heading, cells, **layout), rate)


@pytest.mark.parametrize("heading", ["", "n,x\n", "sample,x\n", "Index,x\n"])
def test_a_row_number_is_never_a_time(heading):
    found = report("spectrum", table(heading, lambda row: row))
    assert (found["rate"], found["frequency_unit"], found["shape"]) == (None, "cycles/sample", [121, 2])


def test_a_grid_on_a_slope_has_no_axis():
    np.savetxt("grid.txt", np.arange(40.0)[:, None] ** 3 + np.arange(3))
    assert report("info", "grid.txt")["shape"] == [40, 3]


def test_options_name_the_axis():
    path = table("a,b,x\n", lambda row: f"{row % 7},{3 * row}")
    assert_rate(path, 1000 / 3, "Hz", "--time-column", "b", "--time-unit", "ms", "--column", "x")
    assert_rate(path, 1 / 3, "cycles/furlong", "--time-column", 2, "--time-unit", "furlong", "--column", 3)
    assert_rate(table("c,b,a,x\n", days("%d,%m,%Y")), DAY, "Hz", "--time-column", "a,b,c")
    assert report("info", table("time,x\n", lambda row: row), "--time-column", "none")["shape"] == [ROWS, 2]
    path = table("time,x\n", lambda row: 73_000_000_000_000 + 5_000_000 * row)
    assert "give --time-unit" in refusal("spectrum", path)
    assert_rate(path, 200, "Hz", "--time-unit", "ns")


def test_a_filtered_table_keeps_its_axis():
    argand("filter", table("Year,spots\n", lambda row: 1750 + row), "--lowpass", 0.3, "-o", "out.csv")
    assert Path("out.csv").read_text().startswith("time (year),spots\n1750,")
    assert_rate("out.csv", 1, "cycles/year")


def test_channels_with_times_of_their_own_are_not_mixed():
    path = table("time,a,time,b\n", lambda row: f"{row / 10},0,{row / 20}")
    assert "hold different times" in refusal("spectrum", path)
    assert_rate(path, 20, "Hz", "--time-column", 3, "--column", "b")


def two_tones(times):
    return 2 * np.sin(2 * np.pi * 10 * times + 1) + np.sin(2 * np.pi * 31 * times) + 5


EVEN = np.arange(6000) / 100
RANDOM = np.random.default_rng(3)


@pytest.mark.parametrize(
    "times",
    [
        np.delete(EVEN, 300),
        np.delete(EVEN, RANDOM.choice(np.arange(1, 5999), 600, replace=False)),
        np.delete(EVEN, np.arange(4093, 4099)),
        EVEN + 0.009 * (np.arange(6000) == 77),
        EVEN + np.r_[0, RANDOM.uniform(-0.003, 0.003, 5998), 0],
        np.insert(EVEN, 50, EVEN[50]),
        EVEN[np.r_[0:20, 21, 20, 22:6000]],
    ],
    ids=["lost", "a tenth lost", "six lost", "late", "jitter", "repeated", "swapped"],
)
def test_a_recording_is_restored_at_even_steps(times):
    path = sampled(times, two_tones)
    assert "line" in argand("info", path).stderr
    errors = as_read(path).real - two_tones(EVEN)
    assert np.sqrt(np.mean(errors**2)) < 0.005 and np.abs(errors).max() < 0.15


def test_steps_that_drift_give_the_true_tone():
    times = np.cumsum(0.01 * (1 + 0.3 * np.sin(np.arange(2000) / 50)))
    path = sampled(times, lambda time: np.sin(2 * np.pi * 7 * time))
    assert strongest(path) == pytest.approx((7, 1), rel=1e-3)
    assert all(peak["value"] < 1e-3 for peak in report("spectrum", path)["peaks"][1:])


def test_a_simulators_short_steps_keep_the_area_of_a_pulse():
    corners = np.array([0, 1e-7, 1e-5, 1.01e-5])
    steps = 1.01e-5 + np.cumsum(1e-7 * 2.0 ** np.arange(13))
    times = np.concatenate([np.r_[corners, steps] + period * 1e-3 for period in range(40)] + [[0.04]])
    path = sampled(
        times, lambda time: float(0.5e-7 < (time + 1e-12) % 1e-3 < 1.005e-5), "time,V(out)\n", ".12g"
    )
    assert report("info", path)["columns"] == [{"name": "V(out)", "unit": ""}]
    peaks = report("spectrum", path, "--frequencies", "500,1500")["peaks"]
    assert (peaks[0]["frequency"], peaks[0]["value"]) == pytest.approx((1000, 0.02), rel=0.01)


def test_a_simulators_long_steps_follow_a_tone():
    times = np.r_[np.arange(40) * 2.5e-5, 1e-3 + np.arange(71) * 1e-4]
    path = sampled(times, lambda time: 2 * np.sin(2000 * np.pi * time))
    assert strongest(path) == pytest.approx((1000, 2), rel=0.004)


@pytest.mark.parametrize(
    ("times", "words"),
    [
        (np.r_[EVEN[:100], EVEN[160:260]], "line 102, column 1 ('time (s)'): '1.6' is 61 usual steps"),
        (np.r_[EVEN[:100], EVEN[:100]], "line 102, column 1 ('time (s)'): '0' is earlier"),
    ],
)
def test_what_cannot_be_bridged_is_refused_without_bad_advice(times, words):
    message = refusal("spectrum", sampled(times, two_tones))
    assert words in message and "--rate" not in message
    assert "taken as they are" in argand("spectrum", "table.txt", "--rate", 100).stderr
