"""`numpy.fft`, with the signatures, types and errors of NumPy 2.

    import argand.interfaces.numpy_fft as fft

What argand refuses goes to NumPy, which computes long double and repeated axes, and has its own errors for
the rest. `argand.fft.set_workers` gives these functions threads.
"""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.fft import fftfreq, fftshift, ifftshift, rfftfreq
from numpy.typing import ArrayLike

from .._arrays import Array
from .._transforms import Transform
from ..fft._arguments import Norm
from ..fft._call import Call, method_for
from ..fft._shortcuts import compute

__all__ = [
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
]

Integers = Sequence[int] | None

_REFUSALS = (IndexError, TypeError, ValueError)
_NUMPYS = {name: getattr(np.fft, name) for name in __all__}
"""Kept now, since a program may put the functions of this module in their place."""


class Along(Protocol):
    def __call__(
        self, a: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, out: Array | None = None
    ) -> Array: ...


class Over(Protocol):
    def __call__(
        self,
        a: ArrayLike,
        s: Integers = None,
        axes: Integers = ...,
        norm: Norm = None,
        out: Array | None = None,
    ) -> Array: ...


def _computed(
    a: Array, extent: tuple[Any, ...], method: tuple[Any, ...], norm: Norm, out: Array | None
) -> Any:
    if out is None:
        return compute(a, extent, method, norm, False, None, "auto")
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be an array, not {type(out).__name__}")
    call = Call(a, norm, False, None, "auto")
    call.out = out
    extent[0](call, *extent[1:])
    result = method[0](call, *method[1:])
    if result is not out:
        if result.shape != out.shape:
            raise ValueError(f"the output array has the wrong shape: {out.shape}, and not {result.shape}")
        np.copyto(out, result)
    return out


def _by_numpy(name: str, *arguments: Any, out: Array | None) -> Any:
    return _NUMPYS[name](*arguments, **({} if out is None else {"out": out}))


def _lengths_and_axes(a: Array, s: Integers, axes: Integers, reads_half: bool) -> tuple[list[int], list[int]]:
    if s is not None and axes is None:
        warnings.warn("from NumPy 2 on, `axes` should not be `None` if `s` is given", DeprecationWarning, 3)
    if s is not None and None in s:
        warnings.warn(
            "NumPy 2 deprecates giving an array containing `None` values to `s`", DeprecationWarning, 3
        )
    chosen = list(range(-(a.ndim if s is None else len(s)), 0) if axes is None else axes)
    if s is not None and len(s) != len(chosen):
        raise ValueError(f"s and axes have different lengths: {len(s)} and {len(chosen)}")
    given = [None] * len(chosen) if s is None else list(s)
    lengths = [a.shape[axis] if n in (None, -1) else n for n, axis in zip(given, chosen, strict=True)]
    if reads_half and given and given[-1] is None:
        lengths[-1] = 2 * (a.shape[chosen[-1]] - 1)
    return [int(length or 0) for length in lengths], chosen


def _along(name: str) -> Along:
    transform = Transform.named(name)
    method = method_for(transform)

    def function(
        a: ArrayLike, n: int | None = None, axis: int = -1, norm: Norm = None, out: Array | None = None
    ) -> Any:
        try:
            return _computed(np.asarray(a), (Call.along, n, axis), method, norm, out)
        except _REFUSALS:
            return _by_numpy(name, a, n, axis, norm, out=out)

    return transform.label(function, __name__)


def _over(name: str) -> Over:
    transform = Transform.named(name)
    method = method_for(transform)

    def function(
        a: ArrayLike,
        s: Integers = None,
        axes: Integers = transform.default_axes,
        norm: Norm = None,
        out: Array | None = None,
    ) -> Any:
        array = np.asarray(a)
        lengths, chosen = _lengths_and_axes(array, s, axes, transform.reads_half)
        try:
            if chosen:
                return _computed(array, (Call.over, tuple(lengths), tuple(chosen)), method, norm, out)
        except _REFUSALS:
            pass
        return _by_numpy(name, array, lengths, chosen, norm, out=out)

    return transform.label(function, __name__)


fft, ifft, rfft, irfft, hfft, ihfft = map(_along, ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"))
fft2, ifft2, fftn, ifftn = map(_over, ("fft2", "ifft2", "fftn", "ifftn"))
rfft2, irfft2, rfftn, irfftn = map(_over, ("rfft2", "irfft2", "rfftn", "irfftn"))
