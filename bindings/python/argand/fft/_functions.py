"""The transforms, in the four forms that SciPy's signatures have. `help(argand.fft)` has the rest."""

from __future__ import annotations

from typing import Any, Protocol

from .._transforms import Transform
from ._arguments import Integers, Norm
from ._call import Call, method_for
from ._scipy import like_scipy
from ._shortcuts import compute


class FourierAlong(Protocol):
    def __call__(
        self,
        x: Any,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: None = None,
        device: str = "auto",
    ) -> Any: ...


class FourierOver(Protocol):
    def __call__(
        self,
        x: Any,
        s: Integers = None,
        axes: Integers = ...,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: None = None,
        device: str = "auto",
    ) -> Any: ...


class CosineAlong(Protocol):
    def __call__(
        self,
        x: Any,
        type: int = 2,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        device: str = "auto",
    ) -> Any: ...


class CosineOver(Protocol):
    def __call__(
        self,
        x: Any,
        type: int = 2,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        device: str = "auto",
    ) -> Any: ...


def _fourier_along(name: str) -> FourierAlong:
    transform = Transform.named(name)
    method = method_for(transform)

    def function(
        x: Any,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: None = None,
        device: str = "auto",
    ) -> Any:
        return compute(x, (Call.along, n, axis), method, norm, overwrite_x, workers, device, plan)

    return like_scipy(transform.label(function, "argand.fft"))


def _fourier_over(name: str) -> FourierOver:
    transform = Transform.named(name)
    method = method_for(transform)

    def function(
        x: Any,
        s: Integers = None,
        axes: Integers = transform.default_axes,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        *,
        plan: None = None,
        device: str = "auto",
    ) -> Any:
        return compute(x, (Call.over, s, axes), method, norm, overwrite_x, workers, device, plan)

    return like_scipy(transform.label(function, "argand.fft"))


def _cosine_along(name: str) -> CosineAlong:
    transform = Transform.named(name)

    def function(
        x: Any,
        type: int = 2,
        n: int | None = None,
        axis: int = -1,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        device: str = "auto",
    ) -> Any:
        method = (Call.cosine, transform.family, type, transform.inverse, orthogonalize)
        return compute(x, (Call.along, n, axis), method, norm, overwrite_x, workers, device)

    return like_scipy(transform.label(function, "argand.fft"))


def _cosine_over(name: str) -> CosineOver:
    transform = Transform.named(name)

    def function(
        x: Any,
        type: int = 2,
        s: Integers = None,
        axes: Integers = None,
        norm: Norm = None,
        overwrite_x: bool = False,
        workers: int | None = None,
        orthogonalize: bool | None = None,
        *,
        device: str = "auto",
    ) -> Any:
        method = (Call.cosine, transform.family, type, transform.inverse, orthogonalize)
        return compute(x, (Call.over, s, axes), method, norm, overwrite_x, workers, device)

    return like_scipy(transform.label(function, "argand.fft"))


fft, ifft, rfft, irfft, hfft, ihfft = map(_fourier_along, ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft"))
fft2, ifft2, fftn, ifftn = map(_fourier_over, ("fft2", "ifft2", "fftn", "ifftn"))
rfft2, irfft2, rfftn, irfftn = map(_fourier_over, ("rfft2", "irfft2", "rfftn", "irfftn"))
hfft2, ihfft2, hfftn, ihfftn = map(_fourier_over, ("hfft2", "ihfft2", "hfftn", "ihfftn"))
dct, idct, dst, idst = map(_cosine_along, ("dct", "idct", "dst", "idst"))
dctn, idctn, dstn, idstn = map(_cosine_over, ("dctn", "idctn", "dstn", "idstn"))
