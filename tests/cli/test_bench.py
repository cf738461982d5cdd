import re

import pytest
from conftest import WITHOUT_GL
from support import argand, on_unix, refusal, report

QUICK = ["bench", "--seconds", "0"]


def test_it_times_a_device_and_measures_its_error(on_device):
    name = on_device["ARGAND_DEVICE"]
    (row,) = report(*QUICK, "--shape", "4,16", "--axes", "1", "--device", name, env=on_device)["devices"]
    assert row["name"] == name and row["software"] == (name != "cpu")
    assert 1e-9 < row["relative_error"] < 3e-7
    assert row["gflops"] == pytest.approx(5 * 64 * 4 / row["seconds"] / 1e9)
    assert row["seconds_with_copies"] > 0 and row["plan_seconds"] > 0


@pytest.mark.parametrize("kind", ["complex", "real", "dst2"])
@pytest.mark.parametrize("direction", [[], ["--inverse"]])
def test_every_kind_and_direction_is_judged_in_f64_too(kind, direction):
    result = report(*QUICK, "--shape", "6,15", "--kind", kind, *direction, "--precision=f64", "--device=cpu")
    assert (result["kind"], result["inverse"], result["shape"]) == (kind, bool(direction), [6, 15])
    assert 1e-18 < result["devices"][0]["relative_error"] < 1e-15


@on_unix
def test_a_missing_device_has_its_reason_in_the_table_and_is_an_error_when_named():
    table = argand(*QUICK, "--shape", "64", env=WITHOUT_GL).stdout
    assert re.search(r"^cpu +[\d.e-]+ \w+ +[\d.]+ .*e-0[78]$", table, re.M)
    assert re.search(r"^gl:float +.*EGL found no driver", table, re.M)
    assert "EGL" in refusal(*QUICK, "--shape", "64", "--device", "cpu,gl:float", env=WITHOUT_GL)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--shape", "8,0"], "1 or more"),
        (["--shape", "8", "--axes", "1"], "no axis 1"),
        (["--shape", "8", "--device", "abacus"], "abacus"),
        (["--device", ""], "at least one"),
        (["--seconds", "-1"], "--seconds"),
    ],
)
def test_wrong_usage_is_named(flags, words):
    assert words in refusal("bench", *flags, status=2)
