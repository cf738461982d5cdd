"""Spectra of one series."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arrays import Array, empty, usable, working_type
from ._arguments import (
    Coordinates,
    Detrend,
    Scaling,
    bin_frequencies,
    device_for,
    spectrum_options,
    warn_unless_finite,
)


def window(name: str, length: int) -> Coordinates:
    """A periodic window: "hann", "hamming", "blackman", "blackmanharris", "nuttall", "flattop", "bartlett",
    "boxcar", "tukey:ALPHA" or "kaiser:BETA"."""
    return np.array(_native.window(name, length))


def stft(
    series: ArrayLike,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """The short-time transform over the window's sum. Segment s is centred on s · (length - overlap)."""
    array, segments = usable(series), _native.Segments(length, overlap, window)
    spectra = empty(_native.stft_shape(array, segments), array.dtype.char.upper())
    _native.stft(device_for(device, workers), array, segments, spectra)
    return spectra


def istft(
    spectra: ArrayLike,
    frames: int,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    real: bool = True,
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """The series of `frames` frames whose `stft` is nearest to `spectra`. It is complex unless `real`."""
    code = working_type(np.asarray(spectra)).upper()
    array = usable(spectra, code)
    series = empty((frames, *array.shape[2:]), code.lower() if real else code)
    _native.istft(device_for(device, workers), array, _native.Segments(length, overlap, window), series)
    return series


def spectrogram(
    series: ArrayLike,
    rate: float = 1,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    scaling: Scaling = "density",
    detrend: Detrend = True,
    workers: int | None = None,
    device: str = "auto",
) -> tuple[Coordinates, Coordinates, Array]:
    """The frequencies of the bins, the times of the segments' middles, and each whole segment's spectrum.

    For volts, "density" is V²/Hz, "power" is a tone's mean square and "amplitude" is the height of its crest.
    With `detrend`, each segment loses its mean first.
    """
    array, segments = usable(series), _native.Segments(length, overlap, window)
    spectra = empty(_native.spectrogram_shape(array, segments), array.dtype.char.lower())
    _native.spectrogram(
        device_for(device, workers), array, spectrum_options(segments, rate, scaling, detrend), spectra
    )
    step = length - (length // 2 if overlap is None else overlap)
    return bin_frequencies(array, length, rate), (length / 2 + step * np.arange(len(spectra))) / rate, spectra


def welch(
    series: ArrayLike,
    rate: float = 1,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    scaling: Scaling = "density",
    detrend: Detrend = True,
    workers: int | None = None,
    device: str = "auto",
) -> tuple[Coordinates, Coordinates]:
    """The frequencies of the bins, and the spectrum of the segments' mean power, in float64."""
    array = usable(series)
    options = spectrum_options(_native.Segments(length, overlap, window), rate, scaling, detrend)
    spectrum = warn_unless_finite(np.array(_native.welch(device_for(device, workers), array, options)))
    frequencies = bin_frequencies(array, length, rate)
    return frequencies, spectrum.reshape(len(frequencies), *array.shape[1:])


def chirp_z(
    series: ArrayLike,
    band: tuple[float, float],
    bins: int,
    rate: float = 1,
    *,
    workers: int | None = None,
    device: str = "auto",
) -> tuple[Coordinates, Array]:
    """`bins` evenly spaced frequencies, and the series' Fourier transform there, as `scipy.signal.zoom_fft`.

    They start at the first of `band`, and end one step before its second.
    """
    array = usable(series)
    if bins < 1:
        raise ValueError(f"bins must be 1 or more, not {bins}")
    first, step = band[0], (band[1] - band[0]) / bins
    spectrum = empty((bins, *array.shape[1:]), array.dtype.char.upper())
    _native.chirp_z(device_for(device, workers), array, first, step, rate, spectrum)
    return first + step * np.arange(bins, dtype=np.float64), warn_unless_finite(spectrum)
