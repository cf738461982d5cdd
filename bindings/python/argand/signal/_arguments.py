"""What the functions of argand.signal, argand.imaging and argand.realtime do to their arguments."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arrays import Array, usable, working_type
from .._devices import open_device, thread_count

Scaling = Literal["density", "power", "amplitude"]
Edge = Literal["zero", "wrap", "reflect", "nearest"]
Detrend = bool | Literal["constant"]
Axes = int | Sequence[int] | None
Coordinates = NDArray[np.float64]


def device_for(name: str, workers: int | None) -> _native.Device:
    return open_device(name, thread_count(workers))


def axis_list(axes: Axes) -> list[int]:
    if axes is None:
        return []
    if np.size(axes) == 0:
        raise ValueError("axes is empty; None means all of them")
    return [int(axis) for axis in np.atleast_1d(axes)]


def bin_frequencies(series: Array, length: int, rate: float) -> Coordinates:
    of_bins = np.fft.fftfreq if series.dtype.kind == "c" else np.fft.rfftfreq
    return np.asarray(of_bins(length) * rate, np.float64)


def real_array(values: ArrayLike) -> Array:
    array = usable(values)
    if array.dtype.kind == "c":
        raise TypeError(
            "this function takes real numbers; give it the real and the imaginary parts separately"
        )
    return array


def in_one_type(first: ArrayLike, second: ArrayLike) -> tuple[Array, Array]:
    one, other = np.asarray(first), np.asarray(second)
    code = working_type(one)
    if other.dtype.char != code:
        code = np.promote_types(code, working_type(other)).char
    return usable(one, code), usable(other, code)


def spectrum_options(
    segments: _native.Segments, rate: float, scaling: str, detrend: Detrend
) -> _native.SpectrumOptions:
    if detrend not in (True, False, "constant"):
        raise ValueError(f"detrend must be True, 'constant' or False, not {detrend!r}")
    return _native.SpectrumOptions(segments, rate, scaling, bool(detrend))


def warn_unless_finite(result: Array, depth: int = 3) -> Array:
    """A transform spreads one NaN over far more results than a direct sum would."""
    if not _native.is_finite(result):
        warnings.warn(
            "the result has NaN or infinite values: the input has some, or is too large for its precision",
            RuntimeWarning,
            depth,
        )
    return result
