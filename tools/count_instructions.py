"""Prints what each pass of a plan for sm_90 costs, as NVIDIA's compiler makes it. It needs no GPU.

Usage: count_instructions.py ARGAND OPTION...     such as build/release/bin/argand --shape 9999,1009 --axes 1

The options are those of `argand plan`. An instruction counts for all 32 threads of each warp that runs it.
Loops are unrolled for the count, and a warp is taken to skip only what the numbers of its threads plainly
rule out, so it errs on the high side. It needs libnvrtc, and `nvdisasm` from PyPI's nvidia-cuda-nvdisasm.
"""

import ctypes
import json
import math
import operator
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NVRTC = ctypes.CDLL(os.environ.get("ARGAND_NVRTC") or "libnvrtc.so")
STATEMENT = re.compile(r"^(\.L\w+):|/\*[0-9a-f]{4,}\*/\s+(?:@(!?)(\w+) )?([\w.]+) ?(.*?) ?;", re.MULTILINE)
THREADS, REGISTERS, SHARED_BYTES, GROUPS = 2048, 65536, 228 << 10, 32  # Of one multiprocessor.


def compiled(source: str) -> tuple[bytes, str]:
    """The machine code, and the compiler's log."""
    program = ctypes.c_void_p()
    NVRTC.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"pass.cu", 0, None, None)
    options = (ctypes.c_char_p * 3)(b"--gpu-architecture=sm_90", b"--ptxas-options=--verbose", b"--no-cache")
    failed = NVRTC.nvrtcCompileProgram(program, len(options), options)

    def fetched(what: str) -> bytes:
        size = ctypes.c_size_t()
        getattr(NVRTC, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(NVRTC, f"nvrtcGet{what}")(program, buffer)
        return buffer.raw

    if failed:
        sys.exit(fetched("ProgramLog").decode())
    return fetched("CUBIN"), fetched("ProgramLog").decode()


def number(pattern: str, text: str) -> int:
    return int(re.findall(pattern, text)[0])


def issued(listing: str, warp: int) -> int:
    """The instructions that one warp runs."""
    known: dict[str, list[int]] = {}  # The registers and predicates that follow from the threads' numbers.
    count, skips_to = 0, ""
    for label, negation, guard, operation, rest in STATEMENT.findall(listing):
        if label or skips_to:
            skips_to = "" if label == skips_to else skips_to
            continue
        count += 1
        operands = rest.replace(".reuse", "").split(", ")
        all_take_it = not guard or all(
            value != bool(negation) for value in known.get(guard, [bool(negation)])
        )
        if operation == "EXIT" and all_take_it:
            break
        if operation == "BRA" and all_take_it:
            skips_to = rest.strip("`()")
        result = None
        if "SR_TID.X" in operands:
            result = list(range(32 * warp, 32 * warp + 32))
        elif operation == "VIADD" and operands[1] in known and "0x" in operands[2]:
            result = [value + int(operands[2], 16) for value in known[operands[1]]]
        elif (
            operation.startswith("ISETP")
            and operands[2] in known
            and "0x" in operands[3]
            and operands[4] == "PT"
        ):
            compare = getattr(operator, operation.split(".")[1].lower())
            result = [compare(value, int(operands[3], 16)) for value in known[operands[2]]]
        known.pop(operands[0], None)
        if result and not guard:
            known[operands[0]] = result
    return count


def report(step: dict[str, int], kernel: Path, points: int) -> str:
    source = kernel.read_text()
    log = compiled(source)[1]
    image = kernel.with_suffix(".cubin")
    image.write_bytes(compiled(source.replace("for (int trip", '_Pragma("unroll") for (int trip'))[0])
    listing = subprocess.run(["nvdisasm", "-c", image], check=True, capture_output=True, text=True).stdout
    registers, threads = number(r"Used (\d+) registers", log), step["threads"]
    instructions = 32 * sum(issued(listing, warp) for warp in range(threads // 32))
    resident = min(
        GROUPS,
        THREADS // threads,
        REGISTERS // (math.ceil(registers / 8) * 8 * threads),
        SHARED_BYTES // (step["shared_bytes"] + 1024),
    )
    spills = number(r"(\d+) bytes spill stores", log)
    return (
        f"{instructions * step['groups'] / points:5.0f} instructions a point, {registers:3} registers, "
        f"{resident * threads / THREADS:4.0%} occupancy, {spills} bytes spilled: {step['name']}"
    )


def main(command: str, options: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        arguments = [command, "plan", *options, "--for", "sm_90", "--kernels", folder, "--json"]
        plan = json.loads(subprocess.run(arguments, check=True, stdout=subprocess.PIPE).stdout)
        for step in plan["steps"]:
            print(report(step, Path(step["file"]), math.prod(plan["shape"])))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2:])
