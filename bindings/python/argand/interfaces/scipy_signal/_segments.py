"""The spectra of a series' segments, a few at a time so that they stay in the cache."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import scipy.signal

from ... import fft
from ..._arrays import Array
from ._ordinary import Unusual, count, expect, numbers

_BLOCK_POINTS = 1 << 16
_LONGEST_KEPT_WINDOW = 1 << 16

_kept_window = functools.lru_cache(16)(scipy.signal.get_window)


def window_of(window: Any, length: Any, default_length: int) -> Array:
    """It must not be changed. `length` may be None."""
    if not isinstance(window, str | tuple):
        weights = numbers(window)
        expect(weights.ndim == 1 and weights.dtype.kind != "c" and length in (None, len(weights)))
        return weights.astype(float)
    length = default_length if length is None else count(length)
    try:
        return np.asarray(
            (_kept_window if length <= _LONGEST_KEPT_WINDOW else scipy.signal.get_window)(window, length)
        )
    except (TypeError, ValueError):
        raise Unusual from None


class Segments:
    """How arrays of one length are cut up along their last axis."""

    def __init__(
        self,
        frames: int,
        window: Array,
        overlap: Any,
        points: Any,
        detrend: Any,
        dtype: np.dtype[Any],
        one_sided: Any,
    ) -> None:
        self.window, self.length = window, len(window)
        self.hop = count(self.length - count(overlap, 0))
        self.points = self.length if points is None else count(points, self.length)
        expect(
            frames >= self.length and (not detrend or callable(detrend) or detrend in ("constant", "linear"))
        )
        self.detrend = detrend
        self.count = (frames - self.length) // self.hop + 1
        self.complex_type = np.result_type(dtype, np.complex64)
        self.real_type = np.finfo(self.complex_type).dtype
        self.one_sided = bool(one_sided) and dtype.kind != "c"
        self.bins = self.points // 2 + 1 if self.one_sided else self.points

    def frequencies(self, rate: float) -> Array:
        return (np.fft.rfftfreq if self.one_sided else np.fft.fftfreq)(self.points, 1 / rate)

    def scale(self, scaling: str, rate: float) -> float:
        """What multiplies the window."""
        expect(scaling in ("density", "spectrum"))
        square = rate * np.square(self.window).sum() if scaling == "density" else self.window.sum() ** 2
        expect(square > 0)
        return 1 / math.sqrt(square)

    def double_mirrored(self, powers: Array) -> Array:
        """A bin of a one-sided spectrum gets the power of its negative frequency too."""
        if self.one_sided:
            powers[..., 1 : (self.points + 1) // 2] *= 2
        return powers

    def blocks(self, outer_shape: tuple[int, ...]) -> Iterator[slice]:
        step = max(_BLOCK_POINTS // (math.prod(outer_shape) * self.points), 1)
        return (slice(first, min(first + step, self.count)) for first in range(0, self.count, step))

    def spectra(self, series: Array, block: slice, scale: float) -> Array:
        """(..., segments, bins)."""
        stride = series.strides[-1]
        segments = np.lib.stride_tricks.as_strided(
            series[..., block.start * self.hop :],
            (*series.shape[:-1], block.stop - block.start, self.length),
            (*series.strides[:-1], self.hop * stride, stride),
            writeable=False,
        )
        dtype = self.complex_type if series.dtype.kind == "c" else self.real_type
        weights = (self.window * scale).astype(self.real_type)
        if self.detrend:
            values = self._detrended(np.array(segments, dtype, order="C"))
            values *= weights
        else:
            values = np.multiply(segments, weights, dtype=dtype, order="C")
        return np.asarray((fft.rfft if self.one_sided else fft.fft)(values, self.points, overwrite_x=True))

    def _detrended(self, segments: Array) -> Array:
        if callable(self.detrend):  # It may expect any axis but the last to be absent.
            return np.apply_along_axis(self.detrend, -1, segments).astype(segments.dtype)
        segments -= (np.einsum("...i->...", segments) / self.length)[..., None]
        if self.detrend == "linear" and self.length > 1:
            ramp = np.linspace(-1, 1, self.length, dtype=self.real_type)
            segments -= np.einsum("...i,i", segments, ramp / np.square(ramp).sum())[..., None] * ramp
        return segments


def power_of(spectra: Array) -> Array:
    """It overwrites the spectra."""
    parts = spectra.view(spectra.real.dtype)
    parts *= parts
    return np.asarray(parts[..., ::2] + parts[..., 1::2])
