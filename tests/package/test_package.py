"""Installs argand, and uses it from outside as the documentation says.

Every ```cpp block of every page is built against the installed package, and must exit with 0. A block is a
whole program, or else statements, which become the body of main. If "It prints:" and a ```text block follow,
that is its exact output.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CMAKE = os.environ["CMAKE"]
BLOCK = re.compile(r"^```(?:cpp|c\+\+)\n(.*?)^```\n(?:\s*It prints:\s*^```text\n(.*?)^```)?", re.M | re.S)


def as_program(code):
    if re.search(r"\bint main\(", code):
        return code
    lines = code.splitlines(keepends=True)
    includes = [line for line in lines if line.startswith("#include")]
    includes += [f"#include <argand/{header.name}>\n" for header in (ROOT / "include/argand").glob("*.hpp")]
    body = [line for line in lines if not line.startswith("#include")]
    return "".join([*includes, "int main() {\n", *body, "}\n"])


def find_samples():
    samples = {}
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        text = page.read_text(encoding="utf-8")
        for match in BLOCK.finditer(text):
            name = re.sub(r"\W", "_", str(page.relative_to(ROOT)))
            line = text.count("\n", 0, match.start()) + 1
            samples[f"{name}_line_{line}"] = (as_program(match[1]), match[2])
    assert samples, "the documentation has no C++ samples"
    return samples


SAMPLES = find_samples()


def run(*command, cwd=None):
    result = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run(CMAKE, "--install", os.environ["ARGAND_BUILD"], "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def configure(folder, prefix, lists, *settings):
    (folder / "CMakeLists.txt").write_text(lists)
    run(CMAKE, "-S", folder, "-B", folder / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *settings)
    return folder / "build"


@pytest.fixture(scope="module")
def samples_build(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    lists = """cmake_minimum_required(VERSION 3.22)
        project(samples CXX)
        find_package(argand REQUIRED)
        add_compile_options(-O0)
        link_libraries(argand::fft argand::signal argand::fractal argand::pack)
        """
    for name, (code, _) in SAMPLES.items():
        (folder / f"{name}.cpp").write_text(code, encoding="utf-8")
        lists += f"add_executable({name} {name}.cpp)\n"
    return configure(folder, prefix, lists)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_builds_and_runs(samples_build, name, tmp_path):
    run(CMAKE, "--build", samples_build, "--target", name)
    printed = run(samples_build / name, cwd=tmp_path)
    if (expected := SAMPLES[name][1]) is not None:
        assert printed == expected


def test_the_command_is_installed(prefix):
    assert re.fullmatch(r"argand \d+\.\d+\.\d+\n", run(prefix / "bin/argand", "--version"))


def test_a_user_of_the_fft_links_no_picture_sound_or_driver_library(prefix, tmp_path):
    lists = re.search(
        r"```cmake\n(.*?)```", (ROOT / "docs/guide/building.md").read_text(encoding="utf-8"), re.S
    )[1]
    code, expected = next(
        sample for name, sample in SAMPLES.items() if name.startswith("docs_guide_building")
    )
    (tmp_path / "main.cpp").write_text(code, encoding="utf-8")
    # Without this the linker would drop the libraries that it was given for nothing.
    build = configure(tmp_path, prefix, lists, "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed")
    run(CMAKE, "--build", build)
    assert run(build / "example") == expected
    libraries = run("ldd", build / "example")
    assert "libstdc++" in libraries
    assert not re.search(r"lib(png|jpeg|sndfile|mpfr|fftw|EGL|GL|cuda)", libraries)


def test_each_public_header_stands_alone(prefix):
    headers = sorted((prefix / "include/argand").glob("*.hpp"))
    assert [header.name for header in headers] == sorted(
        path.name for path in ROOT.glob("include/argand/*.*")
    )
    run(os.environ["CXX"], "-std=c++20", "-fsyntax-only", "-I", prefix / "include", *headers)
