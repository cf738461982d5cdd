"""Prints a profile's AVX-512 rows for a processor that is not at hand, as llvm-mca models it.

Usage: model_costs.py BUILD PROCESSOR     such as build/release and skylake-avx512 or znver4

Each figure is the cycles of a kernel's innermost loop, in f64, over the vectors that it moves. The model
knows ports and latencies, but no caches. $LLVM_MCA names another llvm-mca.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

MCA = os.environ.get("LLVM_MCA", "llvm-mca")
ITERATIONS = 50
# The row, the pattern of its kernels' names, and the vectors of a butterfly for each of its legs.
ROWS = [
    ("interleaved.512.opening", r"opening_pass<\S+<double>, (\d+)>", 1),
    ("interleaved.512.twiddled", r"middle_pass<\S+<double>, (\d+), false>", 1),
    ("interleaved.512.transposing", r"transposing_(?:loop|pass)<\S+<double>, (\d+)(?:, false)?>", 1),
    ("line.512.twiddled", r"joining_pass<\S+<double, 2>, (\d+), false, false>", 2),
    ("line.512.transposing", r"entering_pass<\S+<double, 2>, (\d+)>", 1),
]

Listing = list[tuple[int, str]]


def functions(build: Path) -> Iterator[tuple[str, Listing]]:
    objects = build.glob("src/fft/cpu/CMakeFiles/*table_avx512_double.dir/**/*.o")
    text = subprocess.check_output(["objdump", "-dC", "--no-show-raw-insn", *objects], text=True)
    for block in text.split("\n\n"):
        lines = re.findall(r"^ *([0-9a-f]+):\t([^#<\n]*)", block, re.M)
        yield block.partition("\n")[0], [(int(address, 16), line.strip()) for address, line in lines]


def butterfly_loop(listing: Listing, stores: int) -> list[str]:
    """The shortest loop that stores a whole butterfly, without its jumps. Empty if there is none."""
    loops = []
    for end, line in listing:
        if jump := re.fullmatch(r"j\w+ +([0-9a-f]+)", line):
            body = [each for address, each in listing if int(jump[1], 16) <= address < end]
            written = sum(bool(re.fullmatch(r"vmov[au]p[sd] +%zmm\d+,.*\)", each)) for each in body)
            if written >= stores and not any(each.startswith("ret") for each in body):
                loops.append(
                    [each for each in body if each.startswith(("v", "mov", "lea", "add", "sub", "cmp"))]
                )
    return min(loops, key=len, default=[])


def cycles(loop: list[str], processor: str) -> float:
    command = [MCA, f"-mcpu={processor}", f"-iterations={ITERATIONS}", "-all-views=false", "-summary-view"]
    report = subprocess.check_output(command, input="\n".join(loop), text=True)
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / ITERATIONS


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    found = list(functions(Path(sys.argv[1])))
    for row, pattern, vectors in ROWS:
        costs = dict.fromkeys(range(2, 17), 0)
        for name, listing in found:
            match = re.search(pattern, name)
            radix = int(match[1]) if match else 0
            if radix in costs and (loop := butterfly_loop(listing, vectors * radix)):
                costs[radix] = round(100 * cycles(loop, sys.argv[2]) / (vectors * radix))
        print(f"{row:<27}", *(f"{cost:4}" for cost in costs.values()))


if __name__ == "__main__":
    main()
