"""Runs clang-tidy once on each source file, with the build's include paths and definitions.

Usage: tidy.py BUILD FILE...

Most of its time would go into parsing and instantiating the same headers. So those of libraries are
precompiled, and files are checked in the batches in which the build compiles them. It also uses a release
that, unlike those before 21, does not search system headers for findings.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

RELEASE = 22
# SIMD code is the same text for every instruction set, so one is enough. Warnings are left to the build.
COMMON_FLAGS = ["-std=c++20", "-w", "-DHWY_COMPILE_ONLY_STATIC", "-Iinclude"]
# For the files that this build leaves out, such as Emscripten's.
UNBUILT_FLAGS = ["-Isrc", "-Ibindings", "-DARGAND_PRECISION=f32", "-DARGAND_ABSENT=double"]
WINDOWS_FLAGS = ["--target=x86_64-w64-mingw32", "-Isrc", "-idirafter/usr/include"]
CONFIGURATION = Path(__file__).parents[1] / ".clang-tidy"
LIBRARY_HEADER = re.compile(r"^#include <(?:[a-z_]+|fmt/(?:core|format)\.h|gtest/gtest\.h)>", re.M)
BATCH_MEMBER = re.compile(r'^#include "(.+\.cpp)"', re.M)
# The check for unused aliases looks only at the file that the compiler is given.
NAMESPACE_ALIAS = re.compile(r"^\s*namespace \w+ =", re.M)


@dataclass
class Unit:
    """What the compiler is given, and the source files that this stands for."""

    path: Path
    members: list[Path]
    flags: list[str]


def units_by_file(build: Path) -> dict[Path, Unit]:
    """Of a file that is compiled several times, the last."""
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags = [word for word in words if word.startswith(("-I", "-isystem", "-D", "-m"))]
        path = Path(entry["file"])
        names = BATCH_MEMBER.findall(path.read_text(encoding="utf-8")) if path.parent.name == "Unity" else []
        unit = Unit(path, [Path(name) for name in names] or [path], flags)
        units.update(dict.fromkeys(unit.members, unit))
    return units


def units_to_check(build: Path, files: list[Path]) -> list[Unit]:
    built = units_by_file(build)
    chosen = {}
    for file in files:
        unit = built.get(
            file, Unit(file, [file], WINDOWS_FLAGS if file.parent.name == "windows" else UNBUILT_FLAGS)
        )
        if not set(unit.members) <= set(files) or NAMESPACE_ALIAS.search(file.read_text(encoding="utf-8")):
            unit = Unit(file, [file], unit.flags)
        chosen[unit.path] = unit
    return list(chosen.values())


def precompile(files: list[Path], folder: Path) -> Path:
    includes = {line for file in files for line in LIBRARY_HEADER.findall(file.read_text(encoding="utf-8"))}
    header = folder / "libraries.hpp"
    header.write_text("\n".join(sorted(includes)))
    precompiled = header.with_suffix(".pch")
    subprocess.run(
        [f"clang++-{RELEASE}", *COMMON_FLAGS, "-fpch-instantiate-templates", header, "-o", precompiled],
        check=True,
    )
    return precompiled


def passes(unit: Unit, precompiled: Path) -> bool:
    flags = [*COMMON_FLAGS, *unit.flags]
    if not any(flag.startswith(("-m", "--target")) for flag in flags):  # It serves only the default target.
        flags += ["-include-pch", str(precompiled)]
    command = [f"clang-tidy-{RELEASE}", "--quiet", f"--config-file={CONFIGURATION}", str(unit.path)]
    result = subprocess.run([*command, "--", *flags], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    files = [Path(name).resolve() for name in sys.argv[2:]]
    units = units_to_check(Path(sys.argv[1]), files)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        precompiled = precompile(files, Path(folder))
        results = list(pool.map(lambda unit: passes(unit, precompiled), units))
    print(f"{len(files)} files in {len(units)} batches, {results.count(False)} with problems")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
