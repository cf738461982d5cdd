import re
from pathlib import Path

import pytest
from conftest import WITHOUT_GL
from support import argand, on_unix, refusal, report, saved

MANUAL = "".join(
    page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs").rglob("*.md")
)


def subcommands():
    names = re.findall(r"^  (\w+)  ", argand("--help").stdout, re.M)
    assert "fft" in names
    return names


def test_the_manual_has_every_subcommand_and_option():
    for subcommand in subcommands():
        assert f"argand {subcommand}" in MANUAL
        for option in re.findall(r"--[a-z-]+", argand(subcommand, "--help").stdout):
            assert option in MANUAL


def test_the_help_has_no_blank_left_in_it():
    for subcommand in subcommands():
        assert not re.search(r"[{}]|default: \)", argand(subcommand, "--help").stdout)


def test_the_help_names_the_default_that_is_used():
    text = argand("convolve", "--help").stdout
    used = report("convolve", saved([1.0, 2.0, 3.0]), saved([1.0], "kernel.npy"), "-o", "out.npy")
    assert f"--mode {used['mode']}|" in text
    assert f"(default: {used['mode']})" in text
    assert f"{used['edge']} (default), wrap, reflect or nearest" in text


@pytest.mark.parametrize(
    ("subcommand", "option", "value", "rule"),
    [
        ("fft", "--threads", "-1", "takes a whole number from 0 to 2147483647, not '-1'"),
        ("fft", "--axes", "", "takes whole numbers with ',' between them, not ''"),
        ("fft", "--norm", "Ortho", "takes one of backward, ortho, forward, not 'Ortho'"),
        ("fft", "--rate", "fast", "takes a number, not 'fast'"),
        ("fft", "--rate", "nan", "takes a number above 0, not nan"),
        ("spectrogram", "--decibels", "1001", "takes a number from 1 to 1000, not 1001"),
        ("spectrum", "--frequencies", "2,1", "takes two rising numbers with ',' between them, not '2,1'"),
        ("filter", "--notch", "0.1", "takes two frequencies with ',' between them, not '0.1'"),
    ],
)
def test_a_value_of_the_wrong_form_is_refused_under_the_options_name(subcommand, option, value, rule):
    output = "out.png" if subcommand == "spectrogram" else "out.npy"
    message = refusal(subcommand, saved(range(64)), "--rate", 1, "-o", output, option, value, status=2)
    assert message == f"argand: {option} {rule}\n"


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


@on_unix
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
