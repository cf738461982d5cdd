"""Functions of a whole series' transform."""

from __future__ import annotations

import cmath
import functools
from typing import Any

import numpy as np

from ... import fft
from ..._arrays import Array, empty, working_type
from ._ordinary import axis_back, axis_last, count, expect, numbers, or_scipy
from ._segments import window_of

_LONGEST_KEPT_CHIRP = 1 << 20


@or_scipy
def hilbert(x: Any, N: int | None = None, axis: int = -1) -> Array:
    """The analytic signal, as `scipy.signal.hilbert`."""
    series = axis_last(numbers(x), axis)
    expect(series.dtype.kind != "c")
    length = series.shape[-1] if N is None else count(N)
    half = fft.rfft(series, length)
    spectrum = empty((*half.shape[:-1], length), half.dtype.char)
    np.multiply(half, 2, out=spectrum[..., : half.shape[-1]])
    spectrum[..., half.shape[-1] :] = 0
    spectrum[..., :: length // 2 if length % 2 == 0 else length] /= (
        2  # The bins that are their own mirror images.
    )
    return axis_back(fft.ifft(spectrum, overwrite_x=True), axis)


def _spectral_window(window: Any, length: int) -> Array:
    """In the order of the bins."""
    if callable(window) or hasattr(window, "shape"):
        weights = numbers(window(np.fft.fftfreq(length)) if callable(window) else window)
        expect(weights.shape == (length,) and weights.dtype.kind != "c")
        return weights
    expect(isinstance(window, str | tuple))
    return np.fft.fftshift(window_of(window, length, length))


@or_scipy
def resample(x: Any, num: int, t: Any = None, axis: int = 0, window: Any = None, domain: str = "time") -> Any:
    """A periodic series at `num` samples, as `scipy.signal.resample`. With `t`, also their times."""
    series = axis_last(numbers(x), axis)
    expect(domain in ("time", "freq"))
    length, num = series.shape[-1], count(num)
    shared = min(length, num)
    # Of an even number of shared bins, the middle one is two bins of the longer spectrum.
    has_middle, middle = shared % 2 == 0 and num != length, shared // 2
    weights = None if window is None else _spectral_window(window, length)
    norm: Any = "forward"
    if domain == "time" and series.dtype.kind != "c":
        spectrum = fft.rfft(series, norm=norm)[..., : middle + 1]
        if weights is not None:
            spectrum *= (weights[: middle + 1] + weights[-np.arange(middle + 1)]) / 2
        if has_middle:
            spectrum[..., middle] *= 2 if num < length else 0.5
        result = fft.irfft(spectrum, num, norm=norm)
    else:
        whole = fft.fft(series, norm=norm) if domain == "time" else series / length
        whole = whole if weights is None else whole * weights
        spectrum = np.zeros((*series.shape[:-1], num), working_type(whole).upper())
        negatives = (shared - 1) // 2
        spectrum[..., : middle + 1] = whole[..., : middle + 1]
        spectrum[..., num - negatives :] = whole[..., length - negatives :]
        if has_middle and num < length:
            spectrum[..., middle] += whole[..., -middle]
        elif has_middle:
            spectrum[..., middle] = spectrum[..., -middle] = whole[..., middle] / 2
        result = fft.ifft(spectrum, norm=norm, overwrite_x=True)
    result = axis_back(result, axis)
    return result if t is None else (result, t[0] + (t[1] - t[0]) * (length / num) * np.arange(num))


def _chirps(
    points: int, bins: int, log_ratio: complex | None, log_start: complex
) -> tuple[Array, Array, Array]:
    """Bluestein's factors for the points, their spectrum and the bins. No ratio means a whole turn."""
    squares = np.square(np.arange(max(points, bins)))
    chirp = np.exp(
        -1j * np.pi / bins * (squares % (2 * bins)) if log_ratio is None else log_ratio / 2 * squares
    )
    kernel = 1 / np.concatenate([chirp[points - 1 : 0 : -1], chirp[:bins]])
    opening = chirp[:points] * np.exp(-log_start * np.arange(points)) if log_start else chirp[:points]
    return opening, fft.fft(kernel, fft.next_fast_len(len(kernel))), chirp[:bins]


_kept_chirps = functools.lru_cache(4)(_chirps)


def _chirp_z(series: Array, bins: int, log_ratio: complex | None, log_start: complex) -> Array:
    points = series.shape[-1]
    if log_ratio is None and not log_start and points <= bins:
        return np.asarray(fft.fft(series.astype(np.promote_types(series.dtype, float), copy=False), bins))
    chirps = _kept_chirps if points + bins <= _LONGEST_KEPT_CHIRP else _chirps
    opening, response, closing = chirps(points, bins, log_ratio, log_start)
    spectrum = fft.fft(series * opening, len(response))
    spectrum *= response
    return np.asarray(fft.ifft(spectrum, overwrite_x=True)[..., points - 1 : points - 1 + bins] * closing)


def _logarithm(number: Any) -> complex:
    expect(np.isscalar(number) and number != 0)
    return cmath.log(number)


@or_scipy
def czt(
    x: Any, m: int | None = None, w: complex | None = None, a: complex = 1 + 0j, *, axis: int = -1
) -> Array:
    """The z-transform at the `m` points a · w^-k of a spiral, as `scipy.signal.czt`."""
    series = axis_last(numbers(x), axis)
    bins = series.shape[-1] if m is None else count(m)
    return axis_back(_chirp_z(series, bins, None if w is None else _logarithm(w), _logarithm(a)), axis)


@or_scipy
def zoom_fft(
    x: Any, fn: Any, m: int | None = None, *, fs: float = 2, endpoint: bool = False, axis: int = -1
) -> Array:
    """The Fourier transform at `m` frequencies of the range `fn`, as `scipy.signal.zoom_fft`."""
    series = axis_last(numbers(x), axis)
    bins = series.shape[-1] if m is None else count(m)
    expect(np.size(fn) in (1, 2) and fs != 0)
    lowest, highest = np.append(0.0, fn)[-2:]
    step = (highest - lowest) / count(bins - bool(endpoint))
    return axis_back(_chirp_z(series, bins, -2j * np.pi * step / fs, 2j * np.pi * lowest / fs), axis)
