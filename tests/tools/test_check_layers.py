import subprocess
import sys
from pathlib import Path

import pytest

CHECKER = Path(__file__).parents[2] / "tools" / "check_layers.py"
HEADERS = [
    "include/argand/fft.hpp",
    "include/argand/array.hpp",
    "src/base/a.hpp",
    "src/fft/b.hpp",
    "src/io/c.hpp",
]


def check(root, file, include):
    for name, text in {**dict.fromkeys(HEADERS, ""), file: f"// A file.\n#include {include}\n"}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return subprocess.run([sys.executable, CHECKER, root], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("src/fft/x.cpp", '"base/a.hpp"'),
        ("src/signal/x.cpp", '"argand/fft.hpp"'),
        ("src/fft/cpu/x.cpp", "<hwy/highway.h>"),
        ("src/device/gl/x.cpp", "<EGL/egl.h>"),
        ("src/base/x.cpp", "<unistd.h>"),
        ("apps/cli/x.cpp", '"io/c.hpp"'),
        ("include/argand/fractal.hpp", '"argand/array.hpp"'),
    ],
)
def test_an_include_that_points_down_passes(tmp_path, file, include):
    result = check(tmp_path, file, include)
    assert (result.returncode, result.stdout) == (0, "6 files, 0 problems\n")


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("src/base/x.cpp", '"fft/b.hpp"'),
        ("src/base/x.cpp", '"../fft/b.hpp"'),
        ("src/pack/x.cpp", "<argand/array.hpp>"),
        ("src/fractal/x.cpp", '"argand/fft.hpp"'),
        ("src/fft/x.cpp", '"io/c.hpp"'),
        ("src/fft/x.cpp", "<hwy/highway.h>"),
        ("src/fft/raster/x.cpp", "<GLES2/gl2.h>"),
        ("src/fft/cpu/x.cpp", "<fftw3.h>"),
        ("src/io/x.cpp", "<sys/stat.h>"),
        ("include/argand/pack.hpp", '"base/a.hpp"'),
        ("include/argand/pack.hpp", "<fmt/core.h>"),
        ("examples/x.cpp", '"base/a.hpp"'),
    ],
)
def test_any_other_fails_with_its_line(tmp_path, file, include):
    result = check(tmp_path, file, include)
    assert result.returncode == 1
    assert result.stdout.startswith(f"{file}:2: {include[1:-1]}: ")


def test_a_new_folder_must_be_given_a_layer(tmp_path):
    result = check(tmp_path, "src/misc/x.cpp", "<vector>")
    assert result.returncode == 1
    assert "no known layer" in result.stdout
