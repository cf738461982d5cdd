"""Mean spectra."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._arrays import Array
from ._ordinary import axis_back, axis_last, count, expect, numbers, or_scipy
from ._segments import Segments, power_of, window_of

_DEFAULT_LENGTH = 256


def _segments(
    x: Array, y: Array, window: Any, nperseg: Any, noverlap: Any, nfft: Any, detrend: Any, one_sided: Any
) -> Segments:
    outer = zip(x.shape[:-1], y.shape[:-1], strict=False)
    expect(x.ndim == y.ndim and x.shape[-1] == y.shape[-1] and all(m == n or 1 in (m, n) for m, n in outer))
    weights = window_of(window, nperseg, _DEFAULT_LENGTH)
    overlap = len(weights) // 2 if noverlap is None else noverlap
    return Segments(x.shape[-1], weights, overlap, nfft, detrend, np.result_type(x, y), one_sided)


def _summed_power(spectra: Array) -> Array:
    parts = spectra.view(spectra.real.dtype)
    squares = np.einsum("...sk,...sk->...k", parts, parts)
    return np.asarray(squares[..., ::2] + squares[..., 1::2])


def _median(products: Array) -> Array:
    """Over the segments, without the bias that it has for noise (Allen and others 2012, equation B12)."""
    if products.dtype.kind == "c":
        return _median(products.real) + 1j * _median(products.imag)
    odd_count = (products.shape[-2] - 1) // 2 * 2 + 1
    bias = np.sum((-1.0) ** np.arange(odd_count) / np.arange(1, odd_count + 1))
    return np.asarray(np.median(products, axis=-2) / bias)


def _averaged(x: Array, y: Array, cut: Segments, scale: float, average: str) -> Array:
    """Of conj(X) · Y, which is real if `x` is `y`."""
    expect(average in ("mean", "median"))
    total: Any = np.zeros(1)
    products = []
    for block in cut.blocks(np.broadcast_shapes(x.shape, y.shape)[:-1]):
        first = cut.spectra(x, block, scale)
        if x is y and average == "mean":
            total = total + _summed_power(first)
            continue
        product = power_of(first) if x is y else np.conjugate(first, out=first) * cut.spectra(y, block, scale)
        if average == "mean":
            total = total + product.sum(-2)
        else:
            products.append(product)
    result = _median(np.concatenate(products, -2)) if products else total / cut.count
    return cut.double_mirrored(result.astype(cut.real_type if x is y else cut.complex_type))


@or_scipy
def welch(
    x: Any,
    fs: float = 1.0,
    window: Any = "hann_periodic",
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Any = "constant",
    return_onesided: bool = True,
    scaling: str = "density",
    axis: int = -1,
    average: str = "mean",
) -> tuple[Array, Array]:
    """The frequencies, and the power spectrum by Welch's method, as `scipy.signal.welch`."""
    series = axis_last(numbers(x), axis)
    cut = _segments(series, series, window, nperseg, noverlap, nfft, detrend, return_onesided)
    power = _averaged(series, series, cut, cut.scale(scaling, fs), average)
    return cut.frequencies(fs), axis_back(power, axis)


@or_scipy
def periodogram(
    x: Any,
    fs: float = 1.0,
    window: Any = "boxcar",
    nfft: int | None = None,
    detrend: Any = "constant",
    return_onesided: bool = True,
    scaling: str = "density",
    axis: int = -1,
) -> tuple[Array, Array]:
    """The frequencies, and the power spectrum of the whole series, as `scipy.signal.periodogram`."""
    series = axis_last(numbers(x), axis)[..., : None if nfft is None else count(nfft)]
    cut = _segments(
        series,
        series,
        "boxcar" if window is None else window,
        series.shape[-1],
        0,
        nfft,
        detrend,
        return_onesided,
    )
    return cut.frequencies(fs), axis_back(
        _averaged(series, series, cut, cut.scale(scaling, fs), "mean"), axis
    )


@or_scipy
def csd(
    x: Any,
    y: Any,
    fs: float = 1.0,
    window: Any = "hann_periodic",
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Any = "constant",
    return_onesided: bool = True,
    scaling: str = "density",
    axis: int = -1,
    average: str = "mean",
) -> tuple[Array, Array]:
    """The frequencies, and the mean of conj(X) · Y, as `scipy.signal.csd`."""
    first = axis_last(numbers(x), axis)
    second = first if y is x else axis_last(numbers(y), axis)
    cut = _segments(first, second, window, nperseg, noverlap, nfft, detrend, return_onesided)
    cross = _averaged(first, second, cut, cut.scale(scaling, fs), average)
    return cut.frequencies(fs), axis_back(cross, axis)


@or_scipy
def coherence(
    x: Any,
    y: Any,
    fs: float = 1.0,
    window: Any = "hann_periodic",
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Any = "constant",
    axis: int = -1,
) -> tuple[Array, Array]:
    """The frequencies, and |Pxy|² / (Pxx · Pyy), as `scipy.signal.coherence`."""
    first, second = axis_last(numbers(x), axis), axis_last(numbers(y), axis)
    expect((first.dtype.kind == "c") == (second.dtype.kind == "c"))
    cut = _segments(first, second, window, nperseg, noverlap, nfft, detrend, True)
    scale = cut.scale("spectrum", fs)
    sums: list[Any] = [np.zeros(1)] * 3
    for block in cut.blocks(np.broadcast_shapes(first.shape, second.shape)[:-1]):
        of_x, of_y = cut.spectra(first, block, scale), cut.spectra(second, block, scale)
        terms = _summed_power(of_x), _summed_power(of_y), (of_x.conj() * of_y).sum(-2)
        sums = [total + term for total, term in zip(sums, terms, strict=True)]
    return cut.frequencies(fs), axis_back(
        (np.abs(sums[2]) ** 2 / sums[0] / sums[1]).astype(cut.real_type), axis
    )
