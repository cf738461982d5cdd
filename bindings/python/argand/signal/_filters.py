"""From one signal to another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arrays import Array, empty, usable
from ._arguments import Axes, Edge, axis_list, device_for, in_one_type, real_array, warn_unless_finite

Mode = Literal["full", "same", "valid", "circular"]


def _convolve(
    device: _native.Device,
    values: ArrayLike,
    kernel: ArrayLike,
    axes: list[int],
    mode: Mode,
    edge: Edge,
    correlates: bool,
) -> Array:
    first, second = in_one_type(values, kernel)
    if axes and first.ndim == second.ndim:
        convolved = {axis % first.ndim for axis in axes}
        lengths = enumerate(zip(first.shape, second.shape, strict=True))
        first = np.broadcast_to(
            first, [taps if n == 1 and axis not in convolved else n for axis, (n, taps) in lengths]
        )
    options = _native.ConvolveOptions(axes, mode, edge, correlates)
    result = empty(_native.convolve_shape(first, second, options), first.dtype.char)
    _native.convolve(device, first, second, options, result)
    return warn_unless_finite(result, 4)


def convolve(
    values: ArrayLike,
    kernel: ArrayLike,
    mode: Mode = "full",
    axes: Axes = None,
    *,
    edge: Edge = "zero",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """As `scipy.signal.fftconvolve`, with the edges of `scipy.ndimage`.

    Both arrays have as many axes. On one that is not in `axes`, they have one length, or one has the length
    1.
    """
    return _convolve(device_for(device, workers), values, kernel, axis_list(axes), mode, edge, False)


def correlate(
    values: ArrayLike,
    kernel: ArrayLike,
    mode: Mode = "full",
    axes: Axes = None,
    *,
    edge: Edge = "zero",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """As `scipy.signal.correlate`, with the arguments of `convolve`.

    In the mode "full", result i has the lag i - (len(kernel) - 1).
    """
    return _convolve(device_for(device, workers), values, kernel, axis_list(axes), mode, edge, True)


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
    array, cutoffs = real_array(values), np.ravel(cutoff)
    if len(cutoffs) != (2 if band in ("bandpass", "notch") else 1):
        raise ValueError("bandpass and notch take two cutoff frequencies, and the other bands take one")
    if axes is None and rate != 1 and array.ndim == 2:
        rows, columns = array.shape
        axes = 0 if rows > columns else 1 if rows < columns and rows <= 8 else None
    upper = float(cutoffs[1]) if len(cutoffs) == 2 else 0
    result = empty(array.shape, array.dtype.char)
    _native.butterworth(
        device_for(device, workers),
        array,
        axis_list(axes),
        band,
        float(cutoffs[0]),
        upper,
        order,
        rate,
        result,
    )
    return warn_unless_finite(result)


def gaussian(
    values: ArrayLike,
    sigma: float | Sequence[float],
    *,
    axes: Axes = None,
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """As `scipy.ndimage.gaussian_filter`. `sigma` is in samples, for all axes or for each. Edges are
    reflected."""
    array, sigmas = real_array(values), np.asarray(sigma, float)
    result = empty(array.shape, array.dtype.char)
    shared, each = (float(sigmas), []) if sigmas.ndim == 0 else (0.0, sigmas.ravel().tolist())
    _native.gaussian(device_for(device, workers), array, axis_list(axes), shared, each, result)
    return warn_unless_finite(result)


def resample(
    series: ArrayLike,
    rate: float,
    to_rate: float,
    *,
    edge: Edge = "zero",
    workers: int | None = None,
    device: str = "auto",
) -> Array:
    """The series at another rate, with frames · to_rate / rate frames, rounded up.

    Up to 91% of half the lower rate it is unchanged, and from there it fades to nothing at that half. Errors
    below the fade, and aliases, are 120 dB down or more. `edge="reflect"` suits a measurement that does not
    end at zero.
    """
    array = usable(series)
    result = empty(_native.resample_shape(array, rate, to_rate), array.dtype.char)
    parts = (
        [(array.real, result.real), (array.imag, result.imag)]
        if array.dtype.kind == "c"
        else [(array, result)]
    )
    for part, target in parts:
        _native.resample(device_for(device, workers), part, rate, to_rate, edge, target)
    return warn_unless_finite(result)


def analytic(series: ArrayLike, *, workers: int | None = None, device: str = "auto") -> Array:
    """The series plus i times its Hilbert transform, as `scipy.signal.hilbert` along the first axis."""
    array = real_array(series)
    result = empty(array.shape, array.dtype.char.upper())
    _native.analytic(device_for(device, workers), array, result)
    return warn_unless_finite(result)


def envelope(series: ArrayLike, *, workers: int | None = None, device: str = "auto") -> Array:
    """The magnitude of the `analytic` signal."""
    array = real_array(series)
    result = empty(array.shape, array.dtype.char)
    _native.envelope(device_for(device, workers), array, result)
    return warn_unless_finite(result)
