"""argand and its peers behind one interface. Each transforms the same two buffers, without scaling."""

from __future__ import annotations

import ctypes
import importlib
import math
import os
import sys
import time
from collections.abc import Callable
from ctypes import c_char_p, c_double, c_int, c_int64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ducc0
from cases import Case
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Prepared:
    """A planned transform. `time(n)` runs it n times and returns the seconds."""

    time: Callable[[int], float]
    release: Callable[[], None] = lambda: None
    description: str = ""
    planning_seconds: float = 0
    # Brings the output to the others' normalisation. It is not timed.
    normalise: Callable[[], None] = lambda: None


def _function(library: ctypes.CDLL, name: str, returns: Any) -> Any:
    function = getattr(library, name)
    function.restype = returns
    return function


def _is_double(array: Array) -> bool:
    return bool(array.real.itemsize == 8)


class _Request(ctypes.Structure):
    _fields_ = [
        *((name, c_int) for name in ("is_double", "kind", "inverse", "threads", "rank", "batch_rank")),
        ("shape", c_int64 * 4),
        ("input", c_void_p),
        ("output", c_void_p),
    ]


class Argand:
    def __init__(self, module: Path, hold_to_avx2: bool) -> None:
        self._library = ctypes.CDLL(str(module))
        if hold_to_avx2:
            self._library.hold_to_avx2()
        self.processor: str = _function(self._library, "processor", c_char_p)().decode()

    def timer(self, function: Any, argument: c_void_p) -> Callable[[int], float]:
        """Times any C function of one pointer."""
        time_calls = _function(self._library, "time_calls", c_double)
        return lambda calls: float(time_calls(function, argument, c_int64(calls)))

    def timer_of_lines(self, calls: ctypes.Structure) -> Callable[[int], float]:
        """Times a `LineCalls` of timing.cpp, which the caller keeps."""
        return self.timer(self._library.call_for_each_line, c_void_p(ctypes.addressof(calls)))

    def prepare(self, case: Case, source: Array, target: Array, threads: int = 1) -> Prepared:
        kind = {"complex": 0, "real": 1, "dct2": 3}[case.kind]
        numbers = (_is_double(source), kind, case.inverse, threads, len(case.shape), case.batched)
        request = _Request(*numbers, (c_int64 * 4)(*case.shape), source.ctypes.data, target.ctypes.data)
        job = c_void_p(_function(self._library, "job_create", c_void_p)(ctypes.byref(request)))
        if not job:
            raise RuntimeError(f"argand could not plan {case}")
        return Prepared(
            self.timer(c_void_p(_function(self._library, "job_function", c_void_p)(job)), job),
            lambda: self._library.job_destroy(job),
            _function(self._library, "job_description", c_char_p)(job).decode(),
            _function(self._library, "job_planning_seconds", c_double)(job),
        )


class FftwInterface:
    """FFTW, or MKL through its FFTW interface. Plans are FFTW_MEASURE, with no time limit."""

    _MEASURE = 0
    _REDFT01, _REDFT10 = 4, 5

    def __init__(self, argand: Argand, single: str, double: str, wisdom: Path | None) -> None:
        self._argand = argand
        mode = os.RTLD_NOW | os.RTLD_DEEPBIND  # Both libraries define the same names.
        self._libraries = {"fftwf": ctypes.CDLL(single, mode), "fftw": ctypes.CDLL(double, mode)}
        self._wisdom = wisdom
        self._use_wisdom("import_wisdom_from_filename")

    def _use_wisdom(self, action: str) -> None:
        for prefix, library in self._libraries.items():
            if self._wisdom:
                getattr(library, f"{prefix}_{action}")(os.fsencode(f"{self._wisdom}.{prefix}"))

    def prepare(self, case: Case, source: Array, target: Array) -> Prepared | None:
        prefix = "fftw" if _is_double(source) else "fftwf"
        library = self._libraries[prefix]
        rank = len(case.lengths)
        count = case.shape[0] if case.batched else 1
        arguments: list[Any] = [rank, (c_int * rank)(*case.lengths), count]
        for array in (source, target):
            arguments += [c_void_p(array.ctypes.data), None, 1, math.prod(array.shape) // count]
        if case.kind == "complex":
            name = "dft"
            arguments.append(1 if case.inverse else -1)
        elif case.kind == "real":
            name = "dft_c2r" if case.inverse else "dft_r2c"
        else:
            name = "r2r"
            arguments.append((c_int * rank)(*[self._REDFT01 if case.inverse else self._REDFT10] * rank))
        plan = c_void_p(_function(library, f"{prefix}_plan_many_{name}", c_void_p)(*arguments, self._MEASURE))
        if not plan and name == "r2r" and len(case.shape) == 1:  # MKL has only this cosine transform.
            pointers = (c_void_p(source.ctypes.data), c_void_p(target.ctypes.data))
            plan_line = _function(library, f"{prefix}_plan_r2r_1d", c_void_p)
            plan = c_void_p(plan_line(case.shape[0], *pointers, arguments[-1][0], self._MEASURE))
        if not plan:
            return None
        self._use_wisdom("export_wisdom_to_filename")
        destroy = _function(library, f"{prefix}_destroy_plan", None)
        return Prepared(
            self._argand.timer(getattr(library, f"{prefix}_execute"), plan), lambda: destroy(plan)
        )


def fftw(argand: Argand, wisdom: Path) -> FftwInterface:
    return FftwInterface(argand, "libfftw3f.so.3", "libfftw3.so.3", wisdom)


def mkl(argand: Argand, hold_to_avx2: bool) -> FftwInterface | None:
    """None where MKL has no package, as on ARM."""
    os.environ["MKL_THREADING_LAYER"] = "SEQUENTIAL"
    if hold_to_avx2:
        os.environ["MKL_ENABLE_INSTRUCTIONS"] = "AVX2"
    found = [str(path) for path in Path(sys.prefix, "lib").glob("libmkl_rt.so*")]
    return FftwInterface(argand, found[0], found[0], None) if found else None


def ducc_call(case: Case, source: Array, target: Array) -> Callable[[], object]:
    axes = tuple(range(int(case.batched), len(case.shape)))
    if case.kind == "complex":
        return lambda: ducc0.fft.c2c(source, axes, not case.inverse, 0, target, 1)
    if case.kind == "dct2":
        return lambda: ducc0.fft.dct(source, 3 if case.inverse else 2, axes, 0, target, 1)
    if case.inverse:
        return lambda: ducc0.fft.c2r(source, axes, case.shape[-1], False, 0, target, 1)
    return lambda: ducc0.fft.r2c(source, axes, True, 0, target, 1)


class Ducc:
    """Its package is for Python, so each call carries a microsecond or two that is not the transform."""

    def prepare(self, case: Case, source: Array, target: Array) -> Prepared:
        call = ducc_call(case, source, target)

        def time_calls(calls: int) -> float:
            start = time.perf_counter()
            for _ in range(calls):
                call()
            return time.perf_counter() - start

        return Prepared(time_calls)


class Functions:
    """A module with the functions of `scipy.fft`, called as users call them: each allocates its result."""

    def __init__(self, name: str) -> None:
        self._module = importlib.import_module(name)

    def prepare(self, case: Case, source: Array, target: Array) -> Prepared:
        is_line = len(case.lengths) == 1
        name = {"complex": "fft", "real": "rfft", "dct2": "dct"}[case.kind]
        function = getattr(self._module, "i" * case.inverse + name + "n" * (not is_line))
        options: dict[str, object] = {"norm": "forward"} if case.inverse else {}
        if case.in_place:
            options["overwrite_x"] = True
        if case.kind == "real" and case.inverse:
            options |= {"n": case.lengths[0]} if is_line else {"s": case.lengths}
        if len(case.shape) > len(case.lengths) > 1:
            options["axes"] = tuple(range(-len(case.lengths), 0))

        def time_calls(calls: int) -> float:
            start = time.perf_counter()
            for _ in range(calls - 1):
                function(source, **options)
            result = function(source, **options)
            seconds = time.perf_counter() - start
            target[...] = result
            return seconds

        return Prepared(time_calls)
