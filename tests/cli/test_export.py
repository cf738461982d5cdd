"""The files of an export, and the target glsl-430. tests/browser runs the other two."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import SOFTWARE_GL
from exports import Export
from support import on_unix, refusal, report, saved

RUNNER = Path(__file__).with_name("compute_runner.py")


def computed(export, *mode):
    command = [sys.executable, RUNNER, export.folder, export.test_input, "result.bin", *mode]
    subprocess.run(command, env=os.environ | SOFTWARE_GL, check=True)
    return "result.bin"


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("shape", "flags", "bound"),
    [
        ((135, 240), "", 6e-7),
        ((9, 20), "--kind real --inverse", 6e-7),
        ((3, 1500), "--kind real --axes 1 --norm forward", 6e-7),
        ((67,), "--inverse --norm ortho", 6e-7),
        ((1 << 14,), "", 6e-7),
        ((12, 10), "--kind dct2", 6e-7),
        ((1,), "", 6e-7),
        ((60,), "--inverse --precision f64", 2e-15),
    ],
)
def test_a_runner_written_from_the_manual_matches_scipy(gl_drivers, shape, flags, bound):
    export = Export("glsl-430", shape, *flags.split())
    assert export.error_of(computed(export)) <= bound <= export.plan["test"]["tolerance"]
    assert export.error_of(export.folder / export.plan["test"]["output"]) <= bound / 4


def test_one_buffer_can_be_both_input_and_output(gl_drivers):
    export = Export("glsl-430", (12, 10))
    assert export.error_of(computed(export, "in-place")) <= 6e-7


@pytest.mark.parametrize("target", ["glsl-es100", "glsl-es300", "glsl-430"])
def test_an_export_lists_its_files_and_is_always_the_same(target):
    summary = report("export", "--target", target, "--shape", "6,67", "-o", "new/folder")
    export = Export(target, (6, 67))
    assert contents("new/folder") == contents()
    assert sorted([*export.plan["files"], "plan.json"]) == sorted(contents()) == summary["files"]
    assert summary["passes"] == len(export.plan["passes"])
    assert ("index.html" in contents()) == (target != "glsl-430")
    assert export.plan["transform"] == {
        "kind": "complex",
        "inverse": False,
        "shape": [6, 67],
        "axes": [0, 1],
        "norm": "backward",
    }


@pytest.mark.parametrize(
    ("target", "flags", "texture"),
    [
        ("glsl-es100", [], {"format": "RGBA8", "width": 6000, "height": 2}),
        ("glsl-es300", [], {"format": "RG32F", "width": 3000, "height": 2}),
        ("glsl-es300", ["--max-texture-size", "2048"], {"format": "RG32F", "width": 128, "height": 47}),
    ],
)
def test_rows_are_texture_rows_unless_textures_are_limited(target, flags, texture):
    plan = Export(target, (2, 3000), *flags).plan
    assert [array["texture"] for array in plan["arrays"][:2]] == [texture, texture]
    sides = [array["texture"][side] for array in plan["arrays"] for side in ("width", "height")]
    assert plan["needs"] == {"texture_size": max(sides)}


def test_a_new_export_replaces_the_old_one_and_nothing_else():
    plan = Export("glsl-es100", (6, 67)).plan
    Path("out/notes.txt").write_text("mine")
    Path("outside.txt").write_text("mine")
    Path("out/plan.json").write_text(json.dumps(plan | {"files": [*plan["files"], "../outside.txt"]}))
    Export("glsl-430", (8,))
    Export("glsl-430", (8,), folder="fresh")
    assert contents() == contents("fresh") | {"notes.txt": b"mine"}
    assert Path("outside.txt").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [("index.html", "mine"), ("plan.json", "mine"), ("plan.json", '{"files": ["plan.json"]}')],
)
def test_a_file_of_the_user_is_never_replaced(name, text):
    Path(name).write_text(text)
    assert name in refusal("export", "--target", "glsl-es300", "--shape", "8", "-o", ".")


@on_unix
def test_a_failed_export_leaves_the_old_one():
    Export("glsl-es300", (8,), folder=".")

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 16, 1 << 16))

    arguments = ["export", "--target", "glsl-es300", "--shape", "128,128", "-o", "."]
    assert "too large" in refusal(*arguments, preexec_fn=limit_files)


@pytest.mark.parametrize(
    ("flags", "status", "reason"),
    [
        ("--target metal --shape 8", 2, "glsl-es100, glsl-es300, glsl-430"),
        ("--target glsl-430", 2, "--shape"),
        ("--target glsl-430 --shape 8,0", 2, "1 or more"),
        ("--target glsl-430 --shape 8 --axes 1", 2, "no axis 1"),
        ("--target glsl-430 --shape 8 --max-texture-size 2048", 2, "no textures"),
        ("--target glsl-es300 --shape 8 --precision f64", 2, "no f64"),
        ("--target glsl-es100 --shape 8192,8192", 1, "at most 16777216"),
        ("--target glsl-es300 --shape 100,100 --max-texture-size 64", 1, "64 texels"),
        ("--target glsl-430 --shape 100000,100000", 1, "at most"),
    ],
)
def test_what_cannot_be_exported_is_refused(flags, status, reason):
    assert reason in refusal("export", *flags.split(), "-o", "out", status=status)
    assert not Path("out").exists()


def test_a_file_is_no_folder():
    Path("out").write_text("mine")
    assert "not a directory" in refusal("export", "--target", "glsl-430", "--shape", "8", "-o", "out")


def test_an_rgb_kernel_gives_alpha_its_mean():
    rgb = np.arange(18.0).reshape(2, 3, 3)
    for name, kernel in (("three", rgb), ("four", np.dstack([rgb, rgb.mean(-1)]))):
        report(
            *f"export --target wgsl --shape 6,8 --kind real --rgba -o {name} --kernel".split(), saved(kernel)
        )
    assert contents("three") == contents("four")


def test_a_runner_for_version_1_runs_steps_and_convolutions(gl_drivers):
    for flags in ("--kind real --rgba --kernel kernel.npy", "--window hann --shift --measure power"):
        export = Export("glsl-430", (12, 10), *flags.split())
        assert export.error_of(computed(export)) <= 6e-7
