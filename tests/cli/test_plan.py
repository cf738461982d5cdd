import json
from pathlib import Path

import pytest
from support import on_unix, refusal, run


def plan(*arguments):
    result = run("plan", *arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_named_architecture_needs_no_gpu():
    assert plan("--shape", "8,16384", "--axes", "1", "--for", "sm_90")["passes"] == 1
    assert plan("--shape", "8,16384", "--axes", "1", "--for", "sm_75")["passes"] == 2


@pytest.mark.parametrize(
    ("where", "extension", "mark"),
    [
        (("--for", "sm_90"), "cu", "__global__"),
        pytest.param(("--device", "gl:compute"), "comp", "local_size_x", marks=on_unix),
        pytest.param(("--device", "gl:float"), "frag", "gl_FragCoord", marks=on_unix),
        (("--device", "vulkan"), "spv", "GLSL.std.450"),
    ],
)
def test_each_pass_is_written(where, extension, mark):
    shown = plan("--shape", "64,48", "--kind", "real", *where, "--kernels", "new/földer")
    files = [step["file"].replace("\\", "/") for step in shown["steps"]]
    assert files == [f"new/földer/pass-{n + 1}.{extension}" for n in range(shown["passes"])]
    assert all(mark.encode() in Path(file).read_bytes() for file in files)


def test_steps_add_no_pass():
    steps = ["--input-type", "int16", "--input-shape", "512,512", "--window", "hann", "--shift"]
    steps += ["--measure", "decibels", "--output-type", "f16"]
    fused = plan("--shape", "1024,1024", "--for", "sm_90", *steps)
    assert fused["passes"] == 2
    assert "to the decibels in f16" in fused["problem"]


@pytest.mark.parametrize("more", [(), ("--measure", "power"), ("--kernel-shape", "3,3")])
def test_the_cpu_shows_its_methods(more):
    result = run("plan", "--shape", "100,128", "--device", "cpu", *more)
    assert "on cpu" in result.stdout.splitlines()[0]
    assert "radices" in result.stdout


@on_unix
def test_what_cannot_be_planned_is_refused():
    assert "no kernels" in refusal("plan", "--shape", "8", "--device", "cpu", "--kernels", "k", status=2)
    assert "either" in refusal("plan", "--shape", "8", "--device", "cpu", "--for", "sm_90", status=2)
    assert "sm_90" in refusal("plan", "--shape", "8", "--for", "sm_1", status=2)
    assert "no inverse" in refusal("plan", "--shape", "8", "--kernel-shape", "3", "--inverse", status=2)
    assert "it is longer" in refusal("plan", "--shape", "8", "--input-shape", "9", status=2)
    assert "no f64" in refusal("plan", "--shape", "8", "--precision", "f64", "--device", "gl:float")
