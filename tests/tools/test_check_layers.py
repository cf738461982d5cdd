import subprocess
import sys
from pathlib import Path

import pytest

CHECKER = Path(__file__).parents[2] / "tools" / "check_layers.py"
HEADERS = [
    "include/argand/fft.hpp",
    "include/argand/array.hpp",
    "src/base/a.hpp",
    "src/base/os/posix/d.hpp",
    "src/device/cpu/e.hpp",
    "src/device/gl/f.hpp",
    "src/fft/b.hpp",
    "src/io/c.hpp",
]


def check_files(root, files):
    for name, text in {**dict.fromkeys(HEADERS, ""), **files}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    subprocess.run(["git", "init", "--quiet", root], check=True)
    return subprocess.run([sys.executable, CHECKER, root], capture_output=True, text=True)


def check(root, file, include):
    return check_files(root, {file: f"// A file.\n#include {include}\n"})


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("src/fft/x.cpp", '"base/a.hpp"'),
        ("src/signal/x.cpp", '"argand/fft.hpp"'),
        ("src/fft/cpu/x.cpp", "<hwy/highway.h>"),
        ("src/device/gl/x.cpp", "<EGL/egl.h>"),
        ("src/base/os/posix/x.cpp", "<unistd.h>"),
        ("src/base/os/linux/x.cpp", '"base/os/posix/d.hpp"'),
        ("src/fft/x.cpp", '"device/cpu/e.hpp"'),
        ("src/device/gl/context/x.cpp", '"device/gl/f.hpp"'),
        ("src/device/table.cpp", '"device/gl/f.hpp"'),
        ("apps/cli/x.cpp", '"io/c.hpp"'),
        ("include/argand/fractal.hpp", '"argand/array.hpp"'),
    ],
)
def test_an_include_that_points_down_passes(tmp_path, file, include):
    result = check(tmp_path, file, include)
    assert (result.returncode, result.stdout) == (0, f"{len(HEADERS) + 1} files, 0 problems\n")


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
        ("src/base/x.cpp", "<unistd.h>"),
        ("src/base/os/x.hpp", "<pthread.h>"),
        ("apps/cli/x.cpp", "<csignal>"),
        ("src/base/x.cpp", '"base/os/posix/d.hpp"'),
        ("apps/cli/x.cpp", '"device/gl/f.hpp"'),
        ("src/device/cuda/x.cpp", '"device/gl/f.hpp"'),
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


@pytest.mark.parametrize(
    "code",
    [
        'read("/proc/cpuinfo");',
        'load("libEGL.so.1");',
        'std::getenv("XDG_CACHE_HOME");',
        "#ifdef _WIN32",
        "::isatty(2);",
        'std::system("ls");',
    ],
)
def test_only_a_systems_folder_may_depend_on_it(tmp_path, code):
    harmless = {"src/base/os/linux/x.cpp": code, "src/fft/y.cpp": f"solver.system(); // {code}"}
    assert check_files(tmp_path, harmless).returncode == 0
    result = check_files(tmp_path, {"bindings/x.cpp": code})
    assert result.returncode == 1
    assert result.stdout.startswith("bindings/x.cpp:1: ") and "operating system" in result.stdout


@pytest.mark.parametrize(
    ("folder", "count", "passes"),
    [("docs", 30, True), ("docs", 31, False), ("tests/compat/files", 31, True), ("build", 31, True)],
)
def test_a_folder_holds_30_files_unless_it_is_frozen_or_ignored(tmp_path, folder, count, passes):
    files = {f"{folder}/{number}.md": "" for number in range(count)}
    result = check_files(tmp_path, files | {f"{folder}/below/more.md": "", ".gitignore": "build/"})
    assert result.returncode == (0 if passes else 1)
    assert (f"{folder}/: holds {count} files" in result.stdout) != passes
