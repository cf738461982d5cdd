"""Checks and times argand on this machine's GPU, and prints one table.

The exit status is 1 if a check failed or if there was nothing to check. A part that is skipped, or that is
still making progress when its time ends, is named in the table and is no failure. 'tools/gpu-check --bundle
FILE' packs this for a machine that cannot build argand.
"""

from __future__ import annotations

import argparse
import contextlib
import ctypes
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TextIO

BUNDLE = Path(__file__).resolve().parent
BENCH = str(BUNDLE / "bin/argand_bench_gpu")
CONFORMANCE = str(BUNDLE / "bin/conformance_tests")
CUDA_TESTS = str(BUNDLE / "bin/cuda_tests")
FRACTAL_TESTS = str(BUNDLE / "bin/fractal_tests")

PARTS = ["cufft", "conformance", "fractals", "streams", "python", "sanitizer", "textbook"]
DEVICES = ["cuda", "vulkan", "gl", "gl:compute", "gl:float", "gl:rgba8"]
SANITIZERS = ["memcheck", "racecheck", "synccheck", "initcheck"]
# Compiling kernels takes most of the time, so processes help. Each takes GPU memory for a context, though.
SHARDS = min(os.cpu_count() or 1, 8)
# A program that has been silent so long, or for half its time, when it is stopped has hung.
LONGEST_SILENCE = 60
# What a driver that is merely absent says. Any other reason is a finding.
ABSENT = re.compile(
    "did not load|leaves it out|found no driver|does not offer|could not create|it needs OpenGL"
    "|no usable NVRTC|CUDA_ERROR_NO_DEVICE|CUDA_ERROR_STUB_LIBRARY|lists 0 GPUs|update it to one"
    "|cannot draw to float|it needs Vulkan"
)


class Row(NamedTuple):
    check: str
    device: str
    state: str
    detail: str


class Outcome(NamedTuple):
    status: int | None  # None if it ran out of time.
    output: str
    has_hung: bool = False

    def has_failed(self) -> bool:
        return self.has_hung or self.status not in (0, None)

    def last_words(self) -> str:
        last = (self.output.strip().splitlines() or [""])[-1]
        return f"it hung after: {last}" if self.has_hung else f"exit status {self.status}: {last}"


class Runner:
    """Runs programs within one time limit, and logs what they print."""

    def __init__(self, seconds: float, log: TextIO) -> None:
        self.end = time.monotonic() + seconds
        self.patience = seconds / 20  # One kernel may take seconds to compile.
        self.log = log
        self.running: set[int] = set()
        signal.signal(signal.SIGINT, self.interrupt)
        signal.signal(signal.SIGTERM, self.interrupt)

    def interrupt(self, number: int, _frame: object) -> None:
        for group in list(self.running):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
        sys.exit(128 + number)

    def deadline(self, share: float) -> float:
        """When a part must stop that may take this share of the time that is left."""
        now = time.monotonic()
        return now + share * (self.end - now)

    def run(self, command: list[str], deadline: float, **variables: str) -> Outcome:
        began = time.monotonic()
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            process = subprocess.Popen(
                command,
                env={**os.environ, **variables},
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # A sanitizer's child must stop with it.
            )
            self.running.add(process.pid)
            try:
                status, has_hung = process.wait(max(deadline - began, 0)), False
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                silence = time.time() - os.fstat(output.fileno()).st_mtime
                status, has_hung = (
                    None,
                    silence > min(LONGEST_SILENCE, max((deadline - began) / 2, self.patience)),
                )
            self.running.remove(process.pid)
            output.seek(0)
            outcome = Outcome(status, output.read(), has_hung)
        print(f"$ {variables} {' '.join(command)}\n{outcome.output}", file=self.log, flush=True)
        return outcome


def judge_tests(check: str, device: str, outcomes: list[Outcome]) -> Row:
    """The verdict on GoogleTest programs, from what they printed."""
    text = "".join(outcome.output for outcome in outcomes)
    passed = len(re.findall(r"^\[ +OK \]", text, re.M))
    failed = re.findall(r"^\[ +FAILED +\] ([^\s,]+).* \(\d+ ms\)$", text, re.M)
    skipped = len(re.findall(r"^\[ +SKIPPED \] .* \(\d+ ms\)$", text, re.M))
    broken = [outcome for outcome in outcomes if outcome.has_failed()]
    tally = f"{passed} passed" + (f", {skipped} skipped" if skipped else "")
    if failed:
        return Row(check, device, "FAILED", f"{tally}, {len(failed)} failed, first {failed[0]}")
    if broken:
        return Row(check, device, "FAILED", f"{tally}, then {broken[0].last_words()}")
    if any(outcome.status is None for outcome in outcomes):
        return Row(check, device, "skipped", f"{tally}; no time for the rest")
    return Row(check, device, "ok" if passed else "FAILED", tally)


def conformance(runner: Runner, device: str, pattern: str, deadline: float) -> Row:
    def shard(index: int) -> Outcome:
        return runner.run(
            [CONFORMANCE, f"--gtest_filter={pattern}"],
            deadline,
            ARGAND_TEST_DEVICES=device,
            GTEST_TOTAL_SHARDS=str(SHARDS),
            GTEST_SHARD_INDEX=str(index),
        )

    with ThreadPoolExecutor(SHARDS) as pool:
        return judge_tests("conformance", device, list(pool.map(shard, range(SHARDS))))


def fractals(runner: Runner, device: str, quick: bool, deadline: float) -> Row:
    pattern = f"{'*Distances*' if quick else '*'}/{device.replace(':', '_')}"
    return judge_tests(
        "fractals", device, [runner.run([FRACTAL_TESTS, f"--gtest_filter={pattern}"], deadline)]
    )


def sanitize(runner: Runner, deadline: float) -> list[Row]:
    toolkits = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda"]
    folders = [os.environ.get("PATH", ""), *(f"{toolkit}/bin" for toolkit in toolkits if toolkit)]
    sanitizer = shutil.which("compute-sanitizer", path=os.pathsep.join(folders))

    def check(tool: str, name: str, tests: list[str]) -> Row:
        if sanitizer is None:
            return Row(name, "cuda", "skipped", "compute-sanitizer is not installed")
        command = [sanitizer, "--tool", tool, "--error-exitcode", "1", *tests]
        outcome = runner.run(command, deadline, ARGAND_TEST_DEVICES="cuda")
        if "Device not supported" in outcome.output:
            return Row(name, "cuda", "skipped", "compute-sanitizer does not support this device")
        # Its exit status tells of these only if it gets to the end.
        if finding := re.search(
            r"^=+ ((Invalid|Uninitialized|Barrier error|Error:).*)", outcome.output, re.M
        ):
            return Row(name, "cuda", "FAILED", finding[1])
        return judge_tests(name, "cuda", [outcome])

    # Beside the sample, a line that fills a block's shared memory, and one that takes four steps.
    pattern = "--gtest_filter=*Sample*:*_16384_*:*_32768_*"
    runs = [(tool, tool, [CONFORMANCE, pattern]) for tool in SANITIZERS]
    # The fractal kernels have no shared memory and no barriers.
    for tool in ["memcheck", "initcheck"]:
        runs.append((tool, f"{tool}, fractals", [FRACTAL_TESTS, "--gtest_filter=*Distances*/cuda"]))
    with ThreadPoolExecutor(len(runs)) as pool:
        return list(pool.map(lambda run: check(*run), runs))


def benchmark(
    runner: Runner, peer: str, devices: list[str], options: argparse.Namespace, deadline: float
) -> Iterator[Row]:
    command = [BENCH, peer, "--tabs", "--devices", ",".join(devices)]
    command += ["--log-points", "8", "--seconds", "0"] if options.quick else []
    command += ["--cases", options.cases] if options.cases else []
    outcome = runner.run(command, deadline)
    rows = [Row(*line.split("\t")) for line in outcome.output.splitlines() if line.count("\t") == 3]
    yield from rows
    if outcome.has_hung or (outcome.has_failed() and all(row.state != "FAILED" for row in rows)):
        yield Row(f"benchmark beside {peer}", ",".join(devices), "FAILED", outcome.last_words())
    elif outcome.status is None:
        yield Row(f"benchmark beside {peer}", ",".join(devices), "skipped", "no time for the rest")


def python_arrays(runner: Runner, deadline: float) -> Iterator[Row]:
    """With the bundle's wheel if one suits this Python, and else with the argand that it has."""
    with tempfile.TemporaryDirectory() as site:
        if (BUNDLE / "wheels").is_dir():
            offline = ["--no-index", "--no-deps", "--find-links", str(BUNDLE / "wheels"), "--target", site]
            runner.run([sys.executable, "-m", "pip", "install", *offline, "argand"], deadline)
        paths = os.pathsep.join(filter(None, [site, os.environ.get("PYTHONPATH")]))
        for library in ("torch", "cupy"):
            check = f"{library} arrays"
            outcome = runner.run(
                [sys.executable, str(BUNDLE / "on_gpu.py"), library], deadline, PYTHONPATH=paths
            )
            if absent := re.search(f"No module named '(argand|numpy|{library})'", outcome.output):
                yield Row(check, "cuda", "skipped", f"this Python has no {absent[1]}")
            elif "not compiled with CUDA" in outcome.output:
                yield Row(check, "cuda", "skipped", f"this {library} is built without CUDA")
            elif outcome.status is None:  # It prints nothing until its end, and importing may be slow.
                yield Row(check, "cuda", "skipped", "no time")
            elif outcome.status == 0:
                yield Row(check, "cuda", "ok", "through DLPack, on the library's stream")
            else:
                yield Row(check, "cuda", "FAILED", outcome.last_words())


def checks(runner: Runner, options: argparse.Namespace) -> Iterator[Row]:
    listing = runner.run([BENCH, "devices"], runner.deadline(0.2))
    found = [line.split("\t") for line in listing.output.splitlines() if line.count("\t") == 2]
    if listing.status != 0:
        yield Row("devices", "", "FAILED", listing.last_words())
    usable = []
    for name, state, description in found:
        if name == "cpu" or re.search(r":\d+$", name):  # Each driver's first GPU stands for the rest.
            continue
        if state == "ready" or (state == "software" and options.software):
            usable.append(name)
            yield Row("device", name, "found", description)
        else:
            is_required = name in options.require or name.partition(":")[0] in options.require
            is_absent = state == "software" or ABSENT.search(description)
            reason = f"{description} runs on the CPU" if state == "software" else description
            yield Row("every check", name, "skipped" if is_absent and not is_required else "FAILED", reason)

    # The race is what only a real GPU can give, so it is first. Each part leaves the time that it does not
    # need to those after it.
    parts = options.parts
    if "cuda" in usable and "cufft" in parts:
        racers = [name for name in usable if name in ("cuda", "vulkan")]
        yield from benchmark(runner, "cufft", racers, options, runner.deadline(0.45 if len(parts) > 1 else 1))
    for name in usable:
        if "conformance" in parts:
            deadline = runner.deadline(0.35 if name == "cuda" else 0.15)
            yield conformance(runner, name, "*Sample*" if options.quick else "*", deadline)
        if "fractals" in parts:
            yield fractals(runner, name, options.quick, runner.deadline(0.12))
    if "cuda" in usable and "streams" in parts:
        outcome = runner.run([CUDA_TESTS, "--gtest_filter=On/*"], runner.deadline(0.2))
        yield judge_tests("streams and pointers", "cuda", [outcome])
    if "cuda" in usable and "python" in parts:
        yield from python_arrays(runner, runner.deadline(0.3))
    if "cuda" in usable and "sanitizer" in parts:
        yield from sanitize(runner, runner.deadline(0.7))
    if any(name.startswith("gl:") for name in usable) and "textbook" in parts:
        others = [name for name in usable if name != "cuda"]
        yield from benchmark(runner, "textbook", others, options, runner.deadline(1))


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def prepare_environment(folder: Path) -> None:
    """Puts the bundle's libraries behind the user's, and starts with an empty kernel cache."""
    libraries = [os.environ.get("LD_LIBRARY_PATH", ""), str(BUNDLE / "lib")]
    if not loads("libEGL.so.1"):
        libraries.append(str(BUNDLE / "lib/egl"))
    os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, libraries))
    os.environ["ARGAND_CACHE_DIR"] = str(folder / "cache")
    if not loads("libvulkan.so.1"):
        os.environ["LD_LIBRARY_PATH"] += f"{os.pathsep}{BUNDLE / 'lib/vulkan'}"
    # Containers often get NVIDIA's EGL driver without the file that tells the loader of it.
    if "__EGL_VENDOR_LIBRARY_FILENAMES" not in os.environ and loads("libEGL_nvidia.so.0"):
        vendor = {"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}
        (folder / "nvidia.json").write_text(json.dumps(vendor))
        os.environ["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(folder / "nvidia.json")
    # The same library is NVIDIA's Vulkan driver where there is no display.
    is_declared = any(Path(root, "vulkan/icd.d/nvidia_icd.json").exists() for root in ("/etc", "/usr/share"))
    if not is_declared and "VK_ICD_FILENAMES" not in os.environ and loads("libEGL_nvidia.so.0"):
        driver = {"library_path": "libEGL_nvidia.so.0", "api_version": "1.3.0"}
        (folder / "vulkan.json").write_text(json.dumps({"file_format_version": "1.0.0", "ICD": driver}))
        os.environ["VK_ICD_FILENAMES"] = str(folder / "vulkan.json")


def main() -> int:
    parser = argparse.ArgumentParser(prog="gpu-check", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a sample of the tests, and tiny benchmarks")
    parser.add_argument("--software", action="store_true", help="also check drivers that run on the CPU")
    parser.add_argument("--seconds", type=float, default=540, help="the time limit (default: %(default)s)")
    parser.add_argument(
        "--require", nargs="+", choices=DEVICES, default=[], help="devices whose absence is a failure"
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="only these")
    parser.add_argument("--cases", metavar="PATTERN", help="race only the cases whose names match")
    parser.add_argument(
        "--log", type=Path, help="a file for all output (default: one is kept if a part fails)"
    )
    options = parser.parse_args()

    states = []
    path = options.log or Path(tempfile.mkdtemp(prefix="gpu-check-"), "log.txt")
    with tempfile.TemporaryDirectory() as folder, path.open("w") as log:
        prepare_environment(Path(folder))
        print(f"{'Check':<36} {'Device':<11} {'State':<8} Detail")
        for row in checks(Runner(options.seconds, log), options):
            print(f"{row.check:<36} {row.device:<11} {row.state:<8} {row.detail.strip()}", flush=True)
            states.append(row.state)
    print(f"\n{states.count('ok')} ok, {states.count('FAILED')} failed, {states.count('skipped')} skipped.")
    if "FAILED" in states:
        print(f"All that the parts printed is in {path}.")
    elif not options.log:
        shutil.rmtree(path.parent)
    return 0 if "ok" in states and "FAILED" not in states else 1


if __name__ == "__main__":
    sys.exit(main())
