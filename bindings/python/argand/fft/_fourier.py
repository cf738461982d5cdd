"""The Fourier transforms. The arguments are SciPy's; `help(argand.fft)` has the rest."""

from __future__ import annotations

from typing import Any

from ._arguments import Integers, Norm
from ._call import FORWARD, INVERSE, Call
from ._scipy import like_scipy
from ._shortcuts import compute


@like_scipy
def fft(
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
    """The discrete Fourier transform along one axis, with the kernel e^(-2πijk/n)."""
    return compute(
        x, (Call.along, n, axis), (Call.complex, FORWARD), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def fft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The discrete Fourier transform over two axes, with the kernel e^(-2πijk/n)."""
    return compute(x, (Call.over, s, axes), (Call.complex, FORWARD), norm, overwrite_x, workers, device, plan)


@like_scipy
def fftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The discrete Fourier transform over any axes, with the kernel e^(-2πijk/n)."""
    return compute(x, (Call.over, s, axes), (Call.complex, FORWARD), norm, overwrite_x, workers, device, plan)


@like_scipy
def ifft(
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
    """The inverse of `fft`."""
    return compute(
        x, (Call.along, n, axis), (Call.complex, INVERSE), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def ifft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `fft2`."""
    return compute(x, (Call.over, s, axes), (Call.complex, INVERSE), norm, overwrite_x, workers, device, plan)


@like_scipy
def ifftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `fftn`."""
    return compute(x, (Call.over, s, axes), (Call.complex, INVERSE), norm, overwrite_x, workers, device, plan)


@like_scipy
def rfft(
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
    """The transform of real numbers along one axis, keeping n // 2 + 1 bins."""
    return compute(
        x, (Call.along, n, axis), (Call.real_to_complex,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def rfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The transform of real numbers over two axes, keeping n // 2 + 1 bins of the last."""
    return compute(x, (Call.over, s, axes), (Call.real_to_complex,), norm, overwrite_x, workers, device, plan)


@like_scipy
def rfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The transform of real numbers over any axes, keeping n // 2 + 1 bins of the last."""
    return compute(x, (Call.over, s, axes), (Call.real_to_complex,), norm, overwrite_x, workers, device, plan)


@like_scipy
def irfft(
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
    """The inverse of `rfft`. `n` is the size of the result; without it, that is even."""
    return compute(
        x, (Call.along, n, axis), (Call.complex_to_real,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def irfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `rfft2`. `s` is the size of the result; without it, its last length is even."""
    return compute(x, (Call.over, s, axes), (Call.complex_to_real,), norm, overwrite_x, workers, device, plan)


@like_scipy
def irfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `rfftn`. `s` is the size of the result; without it, its last length is even."""
    return compute(x, (Call.over, s, axes), (Call.complex_to_real,), norm, overwrite_x, workers, device, plan)


@like_scipy
def hfft(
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
    """The real spectrum along one axis of a Hermitian signal, given its first half."""
    return compute(
        x, (Call.along, n, axis), (Call.hermitian_to_real,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def hfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The real spectrum over two axes of a Hermitian signal, given its first half."""
    return compute(
        x, (Call.over, s, axes), (Call.hermitian_to_real,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def hfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The real spectrum over any axes of a Hermitian signal, given its first half."""
    return compute(
        x, (Call.over, s, axes), (Call.hermitian_to_real,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def ihfft(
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
    """The inverse of `hfft`."""
    return compute(
        x, (Call.along, n, axis), (Call.real_to_hermitian,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def ihfft2(
    x: Any,
    s: Integers = None,
    axes: Integers = (-2, -1),
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `hfft2`."""
    return compute(
        x, (Call.over, s, axes), (Call.real_to_hermitian,), norm, overwrite_x, workers, device, plan
    )


@like_scipy
def ihfftn(
    x: Any,
    s: Integers = None,
    axes: Integers = None,
    norm: Norm = None,
    overwrite_x: bool = False,
    workers: int | None = None,
    *,
    plan: None = None,
    device: str = "auto",
) -> Any:
    """The inverse of `hfftn`."""
    return compute(
        x, (Call.over, s, axes), (Call.real_to_hermitian,), norm, overwrite_x, workers, device, plan
    )
