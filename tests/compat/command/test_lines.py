"""Runs the command lines of each `.txt` file here.

A line that starts with `$` holds the arguments. Below it stands the exit status if that is not 0, or the
fields that `--json` must print, or that an export's plan must have. More fields may come, and `"<number>"` or
`"<text>"` stand for any such value.
"""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image
from support import argand, run

SOFTWARE_GL = {"LIBGL_ALWAYS_SOFTWARE": "1", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
ENTRIES = [
    entry.partition("\n")[::2]
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for entry in re.split(r"^\$ ", path.read_text(), flags=re.MULTILINE)[1:]
]


def write_inputs():
    tone = 0.5 * np.sin(2 * np.pi * 1000 / 8000 * np.arange(4096))
    grid = np.arange(48.0).reshape(6, 8)
    np.save("grid.npy", grid.astype(np.float32))
    np.save("ramp.npy", np.arange(4.0))
    np.save("box.npy", np.ones((3, 3)))
    np.save("counts.npy", grid.astype(np.int32) + 1)
    soundfile.write("tone.wav", tone, 8000)
    (tone * 2**15).astype("<i2").tofile("tone.bin")
    rows = "".join(f"{n / 8};{n % 4};1\n" for n in range(64)).replace(".", ",")
    Path("scope.csv").write_text("made by a scope\nTime (s);A (V);B (V)\n" + rows)
    Image.fromarray(np.dstack([grid, 2 * grid, 3 * grid]).astype(np.uint8)).save("photo.png")
    for name, which in (("scene.toml", "mandelbrot"), ("julia.toml", "julia")):
        Path(name).write_text(f'argand_scene = 1\nset = "{which}"\nsize = "8x6"\niterations = 50\n')


def assert_holds(printed, frozen):
    if isinstance(frozen, dict):
        for name, value in frozen.items():
            assert_holds(printed[name], value)
    elif isinstance(frozen, list):
        assert (
            len(printed) >= len(frozen)
            if frozen and isinstance(frozen[0], dict)
            else len(printed) == len(frozen)
        )
        for item, value in zip(printed, frozen, strict=False):
            assert_holds(item, value)
    elif frozen == "<number>":
        assert type(printed) in (int, float)
    elif frozen == "<text>":
        assert isinstance(printed, str)
    else:
        assert printed == (pytest.approx(frozen, rel=1e-4, abs=1e-9) if isinstance(frozen, float) else frozen)


@pytest.mark.parametrize(("line", "outcome"), ENTRIES, ids=[line for line, _ in ENTRIES])
def test_a_line_still_works(line, outcome, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_inputs()
    expected = json.loads(outcome.strip() or "0")
    result = run(*shlex.split(line), env=SOFTWARE_GL)
    assert result.returncode == (expected if isinstance(expected, int) else 0), result.stderr
    if isinstance(expected, dict):
        assert_holds(
            json.loads(result.stdout if "--json" in line else Path("out/plan.json").read_text()), expected
        )
    if result.returncode == 0 and re.search(r"(-o|--output) out", line):
        assert list(Path().glob("out*"))


def test_every_option_in_the_help_is_frozen():
    subcommands = re.findall(
        r"^  (\w+)  ", argand("--help").stdout.partition("Subcommands:")[2], re.MULTILINE
    )
    assert "fft" in subcommands
    for subcommand in subcommands:
        listed = set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", argand(subcommand, "--help").stdout, re.MULTILINE))
        lines = " ".join(line for line, _ in ENTRIES if line.split()[0] == subcommand)
        assert listed - {"--help"} <= set(re.findall(r"--[\w-]+", lines.replace(" -o ", " --output "))), (
            subcommand
        )
