"""The transforms for JAX on the CPU, with the signatures of `jax.numpy.fft` and `jax.scipy.fft`, and
convolution.

All have derivatives of any order in both modes, and work under `jax.jit` and `jax.vmap`. float16 and bfloat16
serve at any length: the arithmetic is in float32, a real result goes back to the input's type, and a complex
one is complex64. A function keeps the threads that `argand.fft.set_workers` gave when it was compiled.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from .._transforms import Transform
from ..fft._arguments import Norm
from ._primitive import JAX

__all__ = [
    "dct",
    "dctn",
    "dst",
    "dstn",
    "fft",
    "fft2",
    "fftconvolve",
    "fftn",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "idst",
    "idstn",
    "ifft",
    "ifft2",
    "ifftn",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "rfft",
    "rfft2",
    "rfftn",
]

Integers = int | Sequence[int] | None


class FourierAlong(Protocol):
    def __call__(self, a: Any, n: int | None = None, axis: int = -1, norm: Norm = None) -> Any: ...


class FourierOver(Protocol):
    def __call__(self, a: Any, s: Integers = None, axes: Integers = ..., norm: Norm = None) -> Any: ...


class CosineAlong(Protocol):
    def __call__(
        self, x: Any, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None
    ) -> Any: ...


class CosineOver(Protocol):
    def __call__(
        self, x: Any, type: int = 2, s: Integers = None, axes: Integers = None, norm: Norm = None
    ) -> Any: ...


def _fourier_along(name: str) -> FourierAlong:
    transform = Transform.named(name)

    def function(a: Any, n: int | None = None, axis: int = -1, norm: Norm = None) -> Any:
        return JAX.along(transform, a, n, axis, norm)

    return transform.label(function, __name__)


def _fourier_over(name: str) -> FourierOver:
    transform = Transform.named(name)

    def function(
        a: Any, s: Integers = None, axes: Integers = transform.default_axes, norm: Norm = None
    ) -> Any:
        return JAX.over(transform, a, s, axes, norm)

    return transform.label(function, __name__)


def _cosine_along(name: str) -> CosineAlong:
    transform = Transform.named(name)

    def function(x: Any, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None) -> Any:
        return JAX.along(transform, x, n, axis, norm, type)

    return transform.label(function, __name__)


def _cosine_over(name: str) -> CosineOver:
    transform = Transform.named(name)

    def function(x: Any, type: int = 2, s: Integers = None, axes: Integers = None, norm: Norm = None) -> Any:
        return JAX.over(transform, x, s, axes, norm, type)

    return transform.label(function, __name__)


fft, ifft, rfft, irfft, hfft, ihfft = map(_fourier_along, ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"))
fft2, ifft2, fftn, ifftn = map(_fourier_over, ("fft2", "ifft2", "fftn", "ifftn"))
rfft2, irfft2, rfftn, irfftn = map(_fourier_over, ("rfft2", "irfft2", "rfftn", "irfftn"))
hfft2, ihfft2, hfftn, ihfftn = map(_fourier_over, ("hfft2", "ihfft2", "hfftn", "ihfftn"))
dct, idct, dst, idst = map(_cosine_along, ("dct", "idct", "dst", "idst"))
dctn, idctn, dstn, idstn = map(_cosine_over, ("dctn", "idctn", "dstn", "idstn"))


def fftconvolve(
    in1: Any, in2: Any, mode: Literal["full", "same", "valid"] = "full", axes: Integers = None
) -> Any:
    """The convolution along `axes`, by default all, with the modes of `scipy.signal`. The other axes are
    broadcast."""
    return JAX.convolve(in1, in2, mode, axes)
