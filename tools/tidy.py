"""Runs clang-tidy once on each source file, with the build's include paths and definitions.

Usage: tidy.py BUILD FILE...

Most of its time would go into parsing the same library headers, so those are precompiled. It also uses a
release that, unlike those before 21, does not search system headers for findings.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RELEASE = 22
# SIMD code is the same text for every instruction set, so one is enough. Warnings are left to the build.
COMMON_FLAGS = ["-std=c++20", "-w", "-DHWY_COMPILE_ONLY_STATIC", "-Iinclude"]
LIBRARY_HEADER = re.compile(r"^#include <(?:[a-z_]+|fmt/(?:core|format)\.h|gtest/gtest\.h)>", re.M)


def flags_by_file(build: Path) -> dict[Path, list[str]]:
    """Of a file that is compiled several times, the last."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags[Path(entry["file"])] = [
            word for word in words if word.startswith(("-I", "-isystem", "-D", "-m"))
        ]
    return flags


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


def passes(file: Path, flags: list[str], precompiled: Path) -> bool:
    if not any(flag.startswith("-m") for flag in flags):  # It serves only the default instruction set.
        flags = [*flags, "-include-pch", str(precompiled)]
    command = [f"clang-tidy-{RELEASE}", "--quiet", str(file), "--", *COMMON_FLAGS, *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    flags = flags_by_file(Path(sys.argv[1]))
    files = [Path(name).resolve() for name in sys.argv[2:]]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        precompiled = precompile(files, Path(folder))
        results = list(pool.map(lambda file: passes(file, flags.get(file, []), precompiled), files))
    print(f"{len(files)} files, {results.count(False)} with problems")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
