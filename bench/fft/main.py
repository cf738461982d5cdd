"""Times argand's CPU transforms beside FFTW, MKL, IPP and ducc, and checks every output."""

from __future__ import annotations

import argparse
import math
import re
from functools import partial
from pathlib import Path

import contenders
import ipp
import numpy as np
import report
from cases import STANDARD, Case, sweep
from measure import Contender, Result, measure


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("cases", nargs="*", type=Case.parse, help="such as 1000 or 'real 1080x1920 inverse'")
    parser.add_argument("--precision", choices=["f32", "f64"], help="both by default")
    parser.add_argument("--sweep", type=int, metavar="N", help="N random cases instead of the standard ones")
    parser.add_argument("--seed", type=int, default=1, help="of the sweep")
    parser.add_argument("--avx2", action="store_true", help="hold argand, MKL and IPP to AVX2")
    parser.add_argument(
        "--threads", type=int, metavar="N", help="compare argand on N threads with argand on one"
    )
    parser.add_argument("--python", action="store_true", help="compare argand.fft with scipy.fft")
    parser.add_argument("--plans", action="store_true", help="print each of argand's plans")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def choose_contenders(argand: contenders.Argand, arguments: argparse.Namespace) -> dict[str, Contender]:
    if arguments.python:
        return {
            "argand": contenders.Functions("argand.fft").prepare,
            "SciPy": contenders.Functions("scipy.fft").prepare,
        }
    if arguments.threads:
        several = partial(argand.prepare, threads=arguments.threads)
        return {f"{arguments.threads} threads": several, "1 thread": argand.prepare}
    wisdom = arguments.build / re.sub(r"\W+", "-", f"wisdom {argand.processor}")
    chosen: dict[str, Contender] = {"argand": argand.prepare, "FFTW": contenders.fftw(argand, wisdom).prepare}
    if mkl := contenders.mkl(argand, arguments.avx2):
        chosen["MKL"] = mkl.prepare
    if primitives := ipp.load(argand, arguments.avx2):
        print(f"IPP runs its code for {primitives.code}.")
        chosen["IPP"] = primitives.prepare
    return {**chosen, "ducc": contenders.Ducc().prepare}


def choose_cases(arguments: argparse.Namespace) -> list[Case]:
    if arguments.sweep:
        return sweep(arguments.sweep, arguments.seed)
    # Below 1024 points a call from Python is mostly Python.
    return [case for case in STANDARD if not arguments.python or math.prod(case.shape) >= 1024]


def main() -> None:
    arguments = parse_arguments()
    argand = contenders.Argand(arguments.build / "libargand_bench_fft.so", arguments.avx2)
    chosen = choose_contenders(argand, arguments)
    names = list(chosen)
    cases = arguments.cases or choose_cases(arguments)
    processor = argand.processor.rsplit(",", 1)[0]
    print(processor)
    tables: dict[str, list[Result]] = {}
    for precision in [arguments.precision] if arguments.precision else ["f32", "f64"]:
        print(report.header(precision, names))
        results = tables[precision] = []
        for case in cases:
            results.append(measure(case, np.float32 if precision == "f32" else np.float64, chosen))
            plan = "    " + "; ".join(results[-1].plan.splitlines()[2:]) if arguments.plans else ""
            print(report.row(results[-1], names) + plan, flush=True)
        print(report.summary(results))
    report.plot(tables, names, processor, arguments.build / "fft.png")
    print(f"\nThe plot is {arguments.build / 'fft.png'}")


if __name__ == "__main__":
    main()
