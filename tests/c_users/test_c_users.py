"""Installs the C library, and uses it from each language as the examples say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples/c"


def run(command, **options):
    result = subprocess.run(
        command, shell=isinstance(command, str), capture_output=True, text=True, **options
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("install")
    run([os.environ["CMAKE"], "--install", os.environ["ARGAND_BUILD"], "--prefix", prefix])
    return next(prefix.rglob("libargand.so.1"))


@pytest.fixture(autouse=True)
def as_a_user(library, tmp_path, monkeypatch):
    monkeypatch.setenv("PKG_CONFIG_PATH", str(library.parent / "pkgconfig"))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(library.parent))
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["spectrum.c", "spectrum.f90", "spectrum.rs"])
def test_an_example_builds_by_its_first_line(name):
    command = Path(name).read_text().splitlines()[0].strip("/*! ")
    if not shutil.which(compiler := command.split()[0]):
        pytest.skip(f"{compiler} is not installed")
    run(command + " -o program" + " -std=c99 -pedantic -Wall -Werror" * (compiler == "cc"))
    assert run("./program") == "-2 2\n"


def test_the_guide_shows_the_example():
    assert Path("spectrum.c").read_text().split("\n", 1)[1] in (ROOT / "docs/guide/c.md").read_text()


def test_ctypes_loads_it():
    assert run([sys.executable, "spectrum.py"]) == "-2 2\n"


def test_a_cmake_project_needs_no_other_language_or_package(library):
    Path("CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.22)
        project(user C)
        find_package(argand REQUIRED)
        add_executable(user spectrum.c)
        target_link_libraries(user PRIVATE argand::c)""")
    run([os.environ["CMAKE"], "-B", "build", f"-Dargand_DIR={library.parent}/cmake/argand"])
    run([os.environ["CMAKE"], "--build", "build"])
    assert run("build/user") == "-2 2\n"


def test_it_exports_the_functions_of_its_header_and_no_more(library):
    declared = re.findall(r"^ARGAND_API [^(]*?(\w+)\(", (ROOT / "include/argand.h").read_text(), re.M)
    exported = run(["nm", "--dynamic", "--defined-only", "--format=just-symbols", library]).split()
    assert sorted(exported) == sorted(declared)
    assert "[libargand.so.1]" in run(["readelf", "--dynamic", library])
