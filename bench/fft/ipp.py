"""Intel's Integrated Performance Primitives as a contender, for lines and batches of lines."""

from __future__ import annotations

import ctypes
import math
import sys
from ctypes import byref, c_char_p, c_int, c_int64, c_uint64, c_void_p
from pathlib import Path

import numpy as np
from cases import Case
from contenders import Argand, Array, Prepared

_NO_DIVISION = 8
_NO_HINT = 0
_FEATURES_UP_TO_AVX2 = 0x7FFFF


class _LineCalls(ctypes.Structure):
    _fields_ = [
        *((name, c_void_p) for name in ("function", "input", "output", "plan", "scratch")),
        *((name, c_int64) for name in ("count", "input_bytes", "output_bytes")),
    ]


class _Version(ctypes.Structure):
    _fields_ = [("numbers", c_int * 4), ("target", ctypes.c_char * 4), ("name", c_char_p)]


class Ipp:
    def __init__(self, argand: Argand, folder: Path, hold_to_avx2: bool) -> None:
        self._argand = argand
        self._core = ctypes.CDLL(str(folder / "libippcore.so.12"), ctypes.RTLD_GLOBAL)
        self._core.ippInit()
        if hold_to_avx2:
            self._core.ippGetEnabledCpuFeatures.restype = c_uint64
            self._core.ippSetCpuFeatures(
                c_uint64(self._core.ippGetEnabledCpuFeatures() & _FEATURES_UP_TO_AVX2)
            )
        self._core.ippMalloc.restype = c_void_p
        self._signal = ctypes.CDLL(str(folder / "libipps.so.12"))
        self._signal.ippsGetLibVersion.restype = ctypes.POINTER(_Version)
        self.code: str = self._signal.ippsGetLibVersion().contents.name.decode().removeprefix("ippSP ")

    def prepare(self, case: Case, source: Array, target: Array) -> Prepared | None:
        if len(case.lengths) != 1:
            return None
        length = case.lengths[0]
        number = f"{8 * source.real.itemsize}f{'c' if case.kind == 'complex' else ''}"
        way = "Inv" if case.inverse else "Fwd"
        if case.kind == "dct2":
            family, suffix, run = f"DCT{way}", number, f"DCT{way}_{number}"
            arguments = [length, _NO_HINT]
        else:
            family = "FFT" if length.bit_count() == 1 else "DFT"
            suffix = f"{'C' if case.kind == 'complex' else 'R'}_{number}"
            sides = "CToC" if case.kind == "complex" else "CCSToR" if case.inverse else "RToCCS"
            run = f"{family}{way}_{sides}_{number}"
            arguments = [length.bit_length() - 1 if family == "FFT" else length, _NO_DIVISION, _NO_HINT]

        sizes = [c_int() for _ in range(3)]
        if getattr(self._signal, f"ipps{family}GetSize_{suffix}")(*arguments, *map(byref, sizes)) != 0:
            return None
        memory, spare, scratch = blocks = [c_void_p(self._core.ippMalloc(size.value + 1)) for size in sizes]
        plan = c_void_p(memory.value)
        where = [] if family == "DFT" else [byref(plan)]  # The others say where in its memory the plan lies.
        getattr(self._signal, f"ipps{family}Init_{suffix}")(*where, *arguments, memory, spare)

        count = case.shape[0] if case.batched else 1
        function = ctypes.cast(getattr(self._signal, f"ipps{run}"), c_void_p)
        arrays = (source.ctypes.data, target.ctypes.data)
        calls = _LineCalls(
            function, *arrays, plan, scratch, count, source.nbytes // count, target.nbytes // count
        )

        def release() -> None:
            calls.count = 0
            for block in blocks:
                self._core.ippFree(block)

        def undo_orthonormal_weights() -> None:
            if case.kind != "dct2":
                return
            np.multiply(target, math.sqrt(2 * length), out=target)
            if case.inverse:
                np.subtract(target, (math.sqrt(2) - 1) * source[..., :1], out=target)
            else:
                target[..., 0] *= math.sqrt(2)

        return Prepared(self._argand.timer_of_lines(calls), release, normalise=undo_orthonormal_weights)


def load(argand: Argand, hold_to_avx2: bool) -> Ipp | None:
    """None where IPP has no package, as on ARM."""
    folder = Path(sys.prefix, "lib")
    return Ipp(argand, folder, hold_to_avx2) if (folder / "libipps.so.12").exists() else None
