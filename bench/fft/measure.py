"""Checks and times several contenders on one case, taking turns."""

from __future__ import annotations

import ctypes
import math
import mmap
import statistics
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from cases import Case
from contenders import Array, Prepared, ducc_call

Contender = Callable[[Case, Array, Array], Prepared | None]

PEERS = ("FFTW", "MKL", "IPP", "ducc", "SciPy")
TURN_SECONDS = 0.002
CASE_SECONDS = 0.4
FEWEST_TURNS = 5
LEAST_WEIGHED_BYTES = 4 << 20  # Below, pages are too coarse a measure.


@dataclass
class Result:
    case: Case
    seconds: dict[str, float]
    errors: dict[str, float]
    plan: str
    planning_seconds: float
    memory: float | None


def _aligned(shape: tuple[int, ...], dtype: Any) -> Array:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    block = np.zeros(size + 64, np.uint8)
    start = -block.ctypes.data % 64
    aligned: Array = block[start : start + size].view(dtype).reshape(shape)
    return aligned


def _buffers(case: Case, real: Any) -> tuple[Array, Array]:
    complex_type = np.result_type(real, np.complex64)
    signal = _aligned(case.shape, complex_type if case.kind == "complex" else real)
    if case.in_place:
        return signal, signal
    spectrum = _aligned(case.spectrum_shape, real if case.kind == "dct2" else complex_type)
    return (spectrum, signal) if case.inverse else (signal, spectrum)


def _input(case: Case, source: Array) -> Array:
    generator = np.random.default_rng(1)
    if case.kind == "real" and case.inverse:  # The libraries differ on spectra that no real signal has.
        axes = tuple(range(int(case.batched), len(case.shape)))
        return np.fft.rfftn(generator.uniform(-1, 1, case.shape), axes=axes).astype(source.dtype)
    parts = generator.uniform(-1, 1, source.view(source.real.dtype).shape)
    return parts.astype(source.real.dtype).view(source.dtype)


def _resident_bytes() -> int:
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def _weigh(prepare: Contender, case: Case, source: Array, target: Array) -> float | None:
    """The resident memory that a plan holds after one run, over the size of the larger array."""
    data_bytes = max(source.nbytes, target.nbytes)
    if data_bytes < LEAST_WEIGHED_BYTES:
        return None
    source[...] = target[...] = 0
    before = _resident_bytes()
    prepared = prepare(case, source, target)
    if not prepared:
        return None
    prepared.time(1)
    held = _resident_bytes() - before
    prepared.release()
    return held / data_bytes


def measure(case: Case, real: Any, contenders: Mapping[str, Contender]) -> Result:
    """Each time is the median of the contender's turns. The first contender is argand."""
    source, target = _buffers(case, real)
    memory = _weigh(next(iter(contenders.values())), case, source, target)
    planned = {name: prepare(case, source, target) for name, prepare in contenders.items()}
    ready = {name: prepared for name, prepared in planned.items() if prepared}

    values = _input(case, source)
    wide = np.float64 if real == np.float32 else np.longdouble
    expected = np.empty(target.shape, np.result_type(wide, target.dtype))
    ducc_call(case, values.astype(np.result_type(wide, values.dtype)), expected)()
    expected_norm = np.linalg.norm(expected.ravel())
    errors, calls, seconds = {}, {}, {}
    for name, prepared in list(ready.items()):
        target[...] = np.nan
        source[...] = values
        prepared.time(1)
        prepared.normalise()
        errors[name] = float(np.linalg.norm((target - expected).ravel()) / expected_norm)
        if not errors[name] < 1000 * np.finfo(real).eps:
            complaint = f"{name} is wrong on {case}: its relative error is {errors[name]:.2g}"
            if name not in PEERS:
                raise RuntimeError(complaint)
            print(f"{complaint}, so it is left out.")
            ready.pop(name).release()
            continue
        calls[name] = 1
        while (taken := prepared.time(calls[name])) < TURN_SECONDS:
            calls[name] *= 2
        seconds[name] = taken / calls[name]

    round_seconds = sum(seconds[name] * calls[name] for name in ready)
    turns: dict[str, list[float]] = {name: [] for name in ready}
    for _ in range(max(FEWEST_TURNS, round(CASE_SECONDS / round_seconds))):
        for name, prepared in ready.items():
            source[...] = values
            if seconds[name] < 10 * TURN_SECONDS:
                prepared.time(1)  # Brings its tables back into the cache.
            turns[name].append(prepared.time(calls[name]) / calls[name])

    for prepared in ready.values():
        prepared.release()
    ours = next(iter(ready.values()))
    medians = {name: statistics.median(times) for name, times in turns.items()}
    return Result(case, medians, errors, ours.description, ours.planning_seconds, memory)
