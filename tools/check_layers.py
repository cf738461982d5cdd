"""Checks the project's structure.

Every #include respects the layers, only src/base/os/SYSTEM/ talks to the operating system, and no folder
holds more than 30 files.

Usage: check_layers.py ROOT, which is a git checkout
"""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# Each layer, and those directly below it. A file may include its own layer and all that lie below.
BELOW = {
    "base": [],
    "json": ["base"],
    "pack": ["base"],
    "kernel": ["pack"],
    "device": ["kernel"],
    "fft": ["device"],
    "signal": ["fft"],
    "fractal": ["device"],
    "io": ["signal", "fractal"],
    "verify": ["fft"],
    "exported": ["fft", "json"],
    "apps": ["io", "verify", "exported"],
    "bindings": ["io", "exported"],
    "examples": ["io"],
}

# The public headers that are not named after their layer.
PUBLIC_LAYERS = {
    "argand": "bindings",
    "error": "base",
    "numbers": "base",
    "shape": "base",
    "threads": "base",
    "view": "base",
    "array": "device",
    "cuda": "device",
    "gl": "device",
    "fractal_workload": "fractal",
    "fused": "fft",
    "fractal_fields": "fractal",
    "held_bytes": "base",
    "imaging": "signal",
    "realtime": "signal",
    "live_fractal": "fractal",
    "vulkan": "device",
    "workload": "device",
}

SYSTEM_FOLDERS = r"src/base/os/\w+/"
SYSTEM_HEADERS = (
    r"(sys|linux|mach|mach-o|arpa|net|netinet)/|csignal|"
    r"(dirent|dlfcn|fcntl|ftw|glob|io|libgen|poll|pthread|pwd|sched|semaphore|signal|spawn|termios|unistd|windows)\.h"
)

# Ways to depend on one operating system that need none of its headers.
SYSTEM_WORDS = re.compile(
    r'"/(dev|etc|opt|proc|sys|tmp|usr|var)\b|\.(so|dll|dylib)\b[^"]*"|"(HOME|XDG_\w+)"'
    r"|\b(_WIN32|__APPLE__|__linux__|__unix__)\b"
    r"|(?<![\w.>])(fdopen|fileno|isatty|mkstemp|popen|realpath|setenv|system|unsetenv)\("
)

MAX_FILES = 30
FROZEN = "tests/compat"

# The readers and writers are public in Python alone, and the planner for exports in JavaScript alone. The
# stand-in for FFTW loads the real one.
INSIDERS = ("bindings/python/native/io.cpp", "bindings/web/native/", "bindings/fftw3/real_fftw.cpp")

# Other people's headers, and the only paths that may include them.
CONFINED = {
    r"hwy/": r"src/pack/|src/(.+/)?cpu/|bindings/web/native/",
    r"(EGL|GL|GLES\d|KHR|GLFW)/|cuda|nvrtc": r"src/device/(gl|cuda)/|apps/viewer/|examples/",
    r"(png|jpeglib|jerror|sndfile|tiffio|csv|zip|matio|jansson|Iex|Imf\w+)\.h$": r"src/io/",
    r"(unicode|cctz|webp)/|stb_": r"src/io/",
    SYSTEM_HEADERS: SYSTEM_FOLDERS,
    r"CLI/": r"apps/cli/shell/parser\.cpp",
    r"nlohmann/": r"src/json/json\.cpp",
    r"fftw3\.h": r"bindings/fftw3/",
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def reachable(layer: str) -> set[str]:
    return {layer}.union(*(reachable(lower) for lower in BELOW.get(layer, [])))


def layer_of(path: PurePosixPath) -> str:
    """The layer of a file, given its path from the root."""
    if path.parts[0] == "include":
        return PUBLIC_LAYERS.get(path.stem, path.stem)
    return path.parts[1] if path.parts[0] == "src" else path.parts[0]


def resolve(root: Path, file: PurePosixPath, header: str) -> PurePosixPath | None:
    """The project's file that an include names, if any."""
    for folder in (root / file.parent, root / "include", root / "src", root / "apps", root / "bindings"):
        candidate = (folder / header).resolve()
        if candidate.is_file() and candidate.is_relative_to(root):
            return PurePosixPath(candidate.relative_to(root))
    return None


def objection(root: Path, file: PurePosixPath, header: str) -> str | None:
    """Why `file` may not include `header`, or None if it may."""
    target = resolve(root, file, header)
    top = file.parts[0]
    if target is None:
        if top == "include" and not re.fullmatch(r"\w+", header):
            return "a public header includes only the standard library and other public headers"
        for pattern, allowed in CONFINED.items():
            if re.match(pattern, header) and not re.match(allowed, str(file)):
                return f"only {allowed} may include it"
        return None
    is_public = top in ("include", "bindings", "examples") and not str(file).startswith(INSIDERS)
    if is_public and target.parts[0] not in ("include", top):
        return f"{top}/ may not use internal headers"
    if re.match(SYSTEM_FOLDERS, str(target)) and not re.match(SYSTEM_FOLDERS, str(file)):
        return "it belongs to one system; include a header of src/base/os/"
    driver = re.match(r"src/device/(?!cpu/)\w+/", str(target))
    if driver and not str(file).startswith((driver[0], "src/device/table.cpp")):
        return "a build may leave that driver out; go through the table of drivers"
    if layer_of(target) not in reachable(layer_of(file)):
        return f"{layer_of(target)} is not below {layer_of(file)}"
    return None


def findings(root: Path, files: list[PurePosixPath]) -> Iterator[str]:
    for file in files:
        if layer_of(file) not in BELOW:
            yield f"{file}: belongs to no known layer"
            continue
        for number, line in enumerate((root / file).read_text(encoding="utf-8").splitlines(), start=1):
            if (match := INCLUDE.match(line)) and (reason := objection(root, file, match[1])):
                yield f"{file}:{number}: {match[1]}: {reason}"
            if (word := SYSTEM_WORDS.search(line.split("//")[0])) and not re.match(SYSTEM_FOLDERS, str(file)):
                yield f"{file}:{number}: {word[0]}: only {SYSTEM_FOLDERS} may depend on the operating system"


def crowded_folders(root: Path) -> Iterator[str]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE, text=True).stdout.split(
        "\0"
    )
    counts = Counter(PurePosixPath(name).parent for name in set(names) if (root / name).is_file())
    for folder, count in sorted(counts.items()):
        if count > MAX_FILES and not folder.is_relative_to(FROZEN):
            yield f"{folder}/: holds {count} files; sort them into folders of {MAX_FILES} at most"


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    root = Path(sys.argv[1]).resolve()
    files = sorted(
        PurePosixPath(path.relative_to(root))
        for folder in ("include", "src", "apps", "bindings", "examples")
        for path in (root / folder).rglob("*.[ch]pp")
    )
    if not files:
        sys.exit(f"{root} holds no source files")
    problems = [*findings(root, files), *crowded_folders(root)]
    print(*problems, f"{len(files)} files, {len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
