"""Times a distributed transform and its inverse, taking turns, and checks that the back ends agree."""

from __future__ import annotations

import statistics
import time
from typing import Any

import argand
import numpy as np
from mpi4py import MPI
from mpi4py_fft import PFFT

CASES = [
    ((128, 128, 128), "D"),
    ((128, 128, 128), "d"),
    ((150, 210, 126), "F"),
    ((256, 256, 256), "f"),
    ((97, 101, 103), "D"),
]
TURNS = 9
WORLD = MPI.COMM_WORLD


def round_trip(fft: Any, values: Any) -> float:
    fft.forward.input_array[...] = values
    WORLD.Barrier()
    start = time.perf_counter()
    fft.forward()
    fft.backward()
    WORLD.Barrier()
    return time.perf_counter() - start


def measure(shape: tuple[int, ...], dtype: str) -> list[float]:
    """The median seconds of argand and of FFTW."""
    slabs = {"dtype": dtype, "grid": (-1,), "collapse": True}
    ffts = [
        PFFT(WORLD, shape, backend="numpy", transforms=argand.mpi.Transforms(), **slabs),
        PFFT(WORLD, shape, backend="fftw", planner_effort="FFTW_MEASURE", **slabs),
    ]
    values = np.random.default_rng(WORLD.rank).uniform(-1, 1, ffts[0].shape(False)).astype(dtype)
    tolerance = 20 * np.finfo(dtype).eps
    ours, theirs = (fft.forward(values).copy() for fft in ffts)
    if not np.linalg.norm(ours - theirs) < tolerance * np.linalg.norm(theirs):
        raise RuntimeError(f"the spectra of {shape} differ")
    turns = [[round_trip(fft, values) for fft in ffts] for _ in range(TURNS)]
    for fft in ffts:
        np.testing.assert_allclose(fft.backward.output_array, values, rtol=0, atol=tolerance)
        fft.destroy()
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def report(line: str) -> None:
    if WORLD.rank == 0:
        print(line, flush=True)


if __name__ == "__main__":
    report(f"{f'{WORLD.size} ranks, there and back':<32}{'argand ms':>10}{'FFTW ms':>10}{'ratio':>8}")
    for case in CASES:
        ours, theirs = measure(*case)
        name = f"{'x'.join(map(str, case[0]))} {np.dtype(case[1])}"
        report(f"{name:<32}{ours * 1e3:10.1f}{theirs * 1e3:10.1f}{theirs / ours:8.2f}")
