"""Spectra, convolution and filters, with the definitions of `scipy.signal`.

A series has the shape (frames,) or (frames, channels), as sound libraries give it. It is cut into segments of
`length` frames that share `overlap` frames, by default half. Results have the axes
(segments, bins[, channels]). Single precision stays single; other types become double. `device` is a name
from `argand.devices()`, and `workers` is as in `argand.fft`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Array, empty, usable, working_type
from ._devices import open_device, thread_count

__all__ = ["butterworth", "convolve", "gaussian", "istft", "spectrogram", "stft", "welch", "window"]

Scaling = Literal["density", "power", "amplitude"]
Axes = int | Sequence[int] | None
Coordinates = NDArray[np.float64]


def _device(name: str, workers: int | None) -> _native.Device:
    return open_device(name, thread_count(workers))


def _axes(axes: Axes) -> list[int]:
    if axes is None:
        return []
    if np.size(axes) == 0:
        raise ValueError("axes is empty; None means all of them")
    return [int(axis) for axis in np.atleast_1d(axes)]


def _frequencies(series: Array, length: int, rate: float) -> Coordinates:
    of_bins = np.fft.fftfreq if series.dtype.kind == "c" else np.fft.rfftfreq
    return np.asarray(of_bins(length) * rate, np.float64)


def _real(values: ArrayLike) -> Array:
    array = usable(values)
    if array.dtype.kind == "c":
        raise TypeError("the filters take real numbers; filter the real and the imaginary parts separately")
    return array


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
    _native.stft(_device(device, workers), array, segments, spectra)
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
    _native.istft(_device(device, workers), array, _native.Segments(length, overlap, window), series)
    return series


def spectrogram(
    series: ArrayLike,
    rate: float = 1,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    scaling: Scaling = "density",
    detrend: bool = True,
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
        _device(device, workers), array, _native.SpectrumOptions(segments, rate, scaling, detrend), spectra
    )
    step = length - (length // 2 if overlap is None else overlap)
    return _frequencies(array, length, rate), (length / 2 + step * np.arange(len(spectra))) / rate, spectra


def welch(
    series: ArrayLike,
    rate: float = 1,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    scaling: Scaling = "density",
    detrend: bool = True,
    workers: int | None = None,
    device: str = "auto",
) -> tuple[Coordinates, Coordinates]:
    """The frequencies of the bins, and the spectrum of the segments' mean power, in float64."""
    array = usable(series)
    options = _native.SpectrumOptions(_native.Segments(length, overlap, window), rate, scaling, detrend)
    spectrum = np.array(_native.welch(_device(device, workers), array, options))
    frequencies = _frequencies(array, length, rate)
    return frequencies, spectrum.reshape(len(frequencies), *array.shape[1:])


def convolve(
    values: ArrayLike,
    kernel: ArrayLike,
    mode: Literal["full", "same", "valid", "circular"] = "full",
    axes: Axes = None,
    *,
    edge: Literal["zero", "wrap", "reflect", "nearest"] = "zero",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """As `scipy.signal.fftconvolve`, with the edges of `scipy.ndimage`.

    Both arrays have as many axes. On one that is not in `axes`, the kernel's length is 1 or that of `values`.
    """
    arrays = np.asarray(values), np.asarray(kernel)
    code = np.result_type(*map(working_type, arrays)).char
    first, second = (usable(array, code) for array in arrays)
    options = _native.ConvolveOptions(_axes(axes), mode, edge)
    result = empty(_native.convolve_shape(first, second, options), code)
    _native.convolve(_device(device, workers), first, second, options, result)
    return result


def butterworth(
    values: ArrayLike,
    band: Literal["lowpass", "highpass", "bandpass", "notch"],
    cutoff: float | tuple[float, float],
    rate: float = 1,
    *,
    order: int = 4,
    axes: Axes = None,
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """Filters with a Butterworth magnitude, no shift of phase, and reflected edges.

    The gain is 1/√2 at `cutoff`, in the units of `rate`; "bandpass" and "notch" take two frequencies. Over
    several axes the frequency is the distance from zero. All axes are filtered by default, but a `rate` other
    than 1 makes a series of two axes: (frames, channels) with more frames than channels, or up to 8 channels
    as rows.
    """
    array, cutoffs = _real(values), np.ravel(cutoff)
    if len(cutoffs) != (2 if band in ("bandpass", "notch") else 1):
        raise ValueError("bandpass and notch take two cutoff frequencies, and the other bands take one")
    if axes is None and rate != 1 and array.ndim == 2:
        rows, columns = array.shape
        axes = 0 if rows > columns else 1 if rows < columns and rows <= 8 else None
    upper = float(cutoffs[1]) if len(cutoffs) == 2 else 0
    result = empty(array.shape, array.dtype.char)
    _native.butterworth(
        _device(device, workers), array, _axes(axes), band, float(cutoffs[0]), upper, order, rate, result
    )
    return result


def gaussian(
    values: ArrayLike, sigma: float, *, axes: Axes = None, workers: int | None = None, device: str = "auto"
) -> Array:
    """As `scipy.ndimage.gaussian_filter`: `sigma` is in samples, and edges are reflected."""
    array = _real(values)
    result = empty(array.shape, array.dtype.char)
    _native.gaussian(_device(device, workers), array, _axes(axes), sigma, result)
    return result
