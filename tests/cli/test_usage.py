import re
from pathlib import Path

import pytest
from conftest import WITHOUT_GL
from support import argand, refusal, report, saved

MANUAL = "".join(
    page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md")
)


def test_the_manual_has_every_subcommand_and_option():
    subcommands = re.findall(r"^  (\w+)  ", argand("--help").stdout, re.M)
    assert "fft" in subcommands
    for subcommand in subcommands:
        assert f"argand {subcommand}" in MANUAL
        for option in re.findall(r"--[a-z-]+", argand(subcommand, "--help").stdout):
            assert option in MANUAL


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "subcommand"),
        (["ftt"], "ftt"),
        (["fft"], "IN"),
        (["julia"], "--output"),
        (["fft", "x", "--invert"], "argand fft --help"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, words):
    assert words in refusal(*arguments, status=2)


def test_a_missing_device_says_why_and_nothing_stands_in_for_it():
    listed = {device["name"]: device for device in report("devices", env=WITHOUT_GL)["devices"]}
    assert listed["cpu"]["available"]
    assert not listed["gl:float"]["available"]
    assert listed["gl:float"]["reason"] in argand("devices", env=WITHOUT_GL).stdout
    source = saved([1.0, 2.0])
    assert listed["gl:float"]["reason"] in refusal(
        "fft", source, "-o", "out.npy", "--device", "gl:float", env=WITHOUT_GL
    )
    assert "abacus" in refusal("fft", source, env={"ARGAND_DEVICE": "abacus"}, status=2)
