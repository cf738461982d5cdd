import json
import os

import pytest
from conftest import SOFTWARE_GL, TRUE_ES2, WITHOUT_GL
from support import argand, on_unix, refusal, report, run

# With desktop OpenGL hidden too, gl:rgba8 has nothing else to fall back on.
ONLY_ES2 = TRUE_ES2 | {"MESA_GL_VERSION_OVERRIDE": "2.1"}


def by_check(device):
    return {finding["check"]: finding for finding in device["findings"]}


def test_a_sound_device_has_no_fault(on_device):
    found = report("doctor", env=on_device)
    (device,) = found["devices"]
    findings = by_check(device)
    assert (device["name"], found["faults"]) == (on_device["ARGAND_DEVICE"], 0)
    assert findings["codecs"]["measured"].startswith("0 wrong of 7")
    assert 5e-8 < float(findings["fft_f32"]["measured"].split()[-1]) < 5e-7
    assert all(finding["meaning"] for finding in device["findings"])
    if device["name"] == "cpu":
        return
    # What is known of llvmpipe.
    is_es2 = device["name"] == "gl:rgba8"
    assert findings["precision"]["measured"] == f"24 bits in highp, {11 if is_es2 else 24} in mediump"
    assert findings["float_targets"]["measured"] == ("none" if is_es2 else "R32F, RG32F, RGBA32F, RGBA16F")
    assert findings["loops"]["measured"] == "end silently after 65535 trips"
    assert findings["subnormals"]["status"] == "limit"


def test_another_driver_measures_differently(gl_drivers):
    (device,) = report("doctor", "--device", "gl", env=SOFTWARE_GL | {"GALLIUM_DRIVER": "softpipe"})[
        "devices"
    ]
    assert "softpipe" in device["description"]
    assert by_check(device)["loops"]["measured"].startswith("no cap")


@pytest.mark.parametrize(
    ("fault", "flagged", "words"),
    [
        ("low-precision", {"opening", "precision", "codecs"}, "11 bits in highp"),
        ("dither", {"opening", "bytes", "codecs"}, "1024 changed"),
        ("short-loops", {"loops"}, "after 1000 trips"),
        ("rounded-scale", {"codecs"}, "ieee32 turns"),
    ],
)
def test_an_injected_fault_is_flagged(gl_drivers, fault, flagged, words):
    result = run("doctor", "--device", "gl:rgba8", "--json", env=ONLY_ES2 | with_fault(fault))
    assert result.returncode == 1 and "found a fault" in result.stderr
    findings = by_check(json.loads(result.stdout)["devices"][0])
    faults = {check for check, finding in findings.items() if finding["status"] == "fault"}
    assert faults - {"loops", "fft_f32"} == flagged - {"loops"} and flagged <= faults
    assert words in result.stdout


def with_fault(fault):
    return {
        "LD_PRELOAD": os.environ["ARGAND_FAULTY_DRIVER"],
        "ARGAND_TEST_FAULT": fault,
        "ASAN_OPTIONS": "verify_asan_link_order=0",
        "LIBGL_ALWAYS_SOFTWARE": "1",
    }


def test_a_reset_of_the_gpu_is_reported(gl_drivers):
    assert (
        "the GPU was reset"
        in run(
            "fft",
            "-",
            "--device",
            "gl:float",
            "--precision",
            "f32",
            input="1.5\n2\n",
            env=with_fault("reset"),
        ).stderr
    )


@pytest.mark.parametrize("versions", [{}, ONLY_ES2])
def test_core_functions_are_found_where_egl_does_not_give_them(gl_drivers, versions):
    flags = ("--device", "gl:rgba8", "--precision", "f32")
    result = argand("fft", "-", *flags, input="1.5\n2\n", env=versions | with_fault("egl-1.4"))
    assert result.stdout.startswith("real,imag\n3.5,")


@on_unix
def test_a_missing_device_is_no_fault_unless_it_was_named():
    printed = argand("doctor", env=WITHOUT_GL).stdout
    assert "gl:rgba8: missing" in printed and printed.endswith("No faults found.\n")
    assert "not available" in refusal("doctor", "--device", "gl", env=WITHOUT_GL)
    assert "abacus" in refusal("doctor", "--device", "abacus", env=WITHOUT_GL, status=2)
