"""Spectra that change with time. Their bins lie where the series' axis lay, and their segments along the last
axis."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import fft
from ..._arrays import Array
from ._ordinary import axis_last, count, expect, numbers, or_scipy
from ._segments import Segments, power_of, window_of

_DEFAULT_LENGTH = 256
_LEAST_WEIGHT = 1e-10
_PADDINGS: dict[str | None, dict[str, Any]] = {
    None: {},
    "zeros": {},
    "constant": {"mode": "edge"},
    "even": {"mode": "reflect"},
    "odd": {"mode": "reflect", "reflect_type": "odd"},
}
_MEASURES: dict[str, Callable[[Array], Array]] = {
    "psd": power_of,
    "complex": np.asarray,
    "magnitude": np.abs,
    "angle": np.angle,
    "phase": np.angle,
}


def _series(x: Any, axis: int, detrend: Any, one_sided: Any) -> Array:
    series = axis_last(numbers(x), axis)
    # SciPy warns of the first, and gives a function all the segments at once, in the caller's order of axes.
    expect(not (one_sided and series.dtype.kind == "c") and not callable(detrend))
    return series


def _measured(series: Array, cut: Segments, scale: float, mode: str) -> Array:
    """(..., segments, bins)."""
    result = np.empty(
        (*series.shape[:-1], cut.count, cut.bins), cut.complex_type if mode == "complex" else cut.real_type
    )
    for block in cut.blocks(series.shape[:-1]):
        values = _MEASURES[mode](cut.spectra(series, block, scale))
        result[..., block, :] = cut.double_mirrored(values) if mode == "psd" else values
    return result


def _bins_back(spectra: Array, axis: int) -> Array:
    return np.moveaxis(spectra, -1, axis - 1 if axis < 0 else axis)


@or_scipy
def spectrogram(
    x: Any,
    fs: float = 1.0,
    window: Any = ("tukey_periodic", 0.25),
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Any = "constant",
    return_onesided: bool = True,
    scaling: str = "density",
    axis: int = -1,
    mode: str = "psd",
) -> tuple[Array, Array, Array]:
    """The frequencies, the times, and the spectrum of each segment, as `scipy.signal.spectrogram`."""
    series, weights = _series(x, axis, detrend, return_onesided), window_of(window, nperseg, _DEFAULT_LENGTH)
    expect(mode in _MEASURES)
    overlap = len(weights) // 8 if noverlap is None else noverlap
    cut = Segments(series.shape[-1], weights, overlap, nfft, detrend, series.dtype, return_onesided)
    spectra = _measured(series, cut, cut.scale(scaling, fs), mode)
    times = (cut.length / 2 + cut.hop * np.arange(cut.count)) / fs
    return cut.frequencies(fs), times, _bins_back(np.unwrap(spectra) if mode == "phase" else spectra, axis)


@or_scipy
def stft(
    x: Any,
    fs: float = 1.0,
    window: Any = "hann_periodic",
    nperseg: int | None = 256,
    noverlap: int | None = None,
    nfft: int | None = None,
    detrend: Any = False,
    return_onesided: bool = True,
    boundary: str | None = "zeros",
    padded: bool = True,
    axis: int = -1,
    scaling: str = "spectrum",
) -> tuple[Array, Array, Array]:
    """The frequencies, the times, and the short-time Fourier transform, as `scipy.signal.stft`."""
    series, weights = _series(x, axis, detrend, return_onesided), window_of(window, nperseg, _DEFAULT_LENGTH)
    length, frames = len(weights), series.shape[-1]
    expect(boundary in _PADDINGS and scaling in ("spectrum", "psd") and frames >= length)
    overlap = length // 2 if noverlap is None else count(noverlap, 0)
    lead = 0 if boundary is None else length // 2
    rest = (length - frames - 2 * lead) % count(length - overlap) if padded else 0
    cut = Segments(frames + 2 * lead + rest, weights, overlap, nfft, detrend, series.dtype, return_onesided)

    extended = np.zeros((*series.shape[:-1], frames + 2 * lead + rest), series.dtype)
    if _PADDINGS[boundary]:
        extended[..., : frames + 2 * lead] = np.pad(
            series, [(0, 0)] * (series.ndim - 1) + [(lead, lead)], **_PADDINGS[boundary]
        )
    else:
        extended[..., lead : lead + frames] = series
    spectra = _measured(extended, cut, cut.scale("density" if scaling == "psd" else scaling, fs), "complex")
    times = ((length / 2 if boundary is None else 0) + cut.hop * np.arange(cut.count)) / fs
    return cut.frequencies(fs), times, _bins_back(spectra, axis)


def _overlap_and_add(segments: Array, hop: int) -> Array:
    """Of (..., segments, frames). Each step adds the same hop of every segment."""
    *outer, rows, length = segments.shape
    sums = np.zeros((*outer, rows + (length - 1) // hop, hop), segments.dtype)
    for step, first in enumerate(range(0, length, hop)):
        part = segments[..., first : first + hop]
        sums[..., step : step + rows, : part.shape[-1]] += part
    return sums.reshape(*outer, -1)[..., : length + (rows - 1) * hop]


@or_scipy
def istft(
    Zxx: Any,
    fs: float = 1.0,
    window: Any = "hann_periodic",
    nperseg: int | None = None,
    noverlap: int | None = None,
    nfft: int | None = None,
    input_onesided: bool = True,
    boundary: bool = True,
    time_axis: int = -1,
    freq_axis: int = -2,
    scaling: str = "spectrum",
) -> tuple[Array, Array]:
    """The times, and the series whose `stft` is nearest to `Zxx`, as `scipy.signal.istft`."""
    given = numbers(Zxx)
    expect(max(count(time_axis, -given.ndim), count(freq_axis, -given.ndim)) < given.ndim)
    time_axis, freq_axis = time_axis % given.ndim, freq_axis % given.ndim
    expect(time_axis != freq_axis and scaling in ("spectrum", "psd") and given.dtype.kind == "c")
    spectra = np.moveaxis(given, (time_axis, freq_axis), (-2, -1))
    usual = 2 * (spectra.shape[-1] - 1) if input_onesided else spectra.shape[-1]
    length = count(usual if nperseg is None else nperseg)
    points = count(
        max(usual, length if input_onesided and length == usual + 1 else 0) if nfft is None else nfft, length
    )
    hop = count(length - (length // 2 if noverlap is None else count(noverlap, 0)))
    weights = window_of(window, length, length).astype(spectra.real.dtype)

    kept = slice(length // 2, -(length // 2)) if boundary else slice(None)
    cover = _overlap_and_add(np.broadcast_to(np.square(weights), (spectra.shape[-2], length)), hop)[kept]
    expect(cover.size > 0 and cover.min() > _LEAST_WEIGHT)
    segments = (fft.irfft if input_onesided else fft.ifft)(spectra, points)[..., :length]
    segments *= weights * (
        weights.sum() if scaling == "spectrum" else math.sqrt(fs * np.square(weights).sum())
    )
    series = _overlap_and_add(segments, hop)[..., kept]
    series /= cover
    series = np.moveaxis(series, -1, time_axis - (freq_axis < time_axis))
    return np.arange(len(series)) / fs, series
