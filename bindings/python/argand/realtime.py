"""Convolution and short-time transforms of a signal that arrives in blocks, as in an audio callback.

A block is (frames,) or (frames, channels), with any number of frames. The work is spread evenly over time,
and runs on the caller's thread. Python itself allocates and may pause, so hard deadlines need the C++ classes
of the same names.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from . import _native
from ._arrays import Array, usable
from .signal._arguments import real_array

__all__ = ["Convolver", "StreamingIstft", "StreamingStft"]


def _code_of(dtype: DTypeLike) -> str:
    code = np.dtype(dtype).char
    if code not in "fd":
        raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
    return code


class Convolver:
    """y[n] = Σ response[m] · x[n - m], with no latency.

    `response` is (taps,) for all channels, or (taps, channels). By default there are as many channels as it
    has. `longest` is the most taps that `set_response` will get, and `fade` the frames over which one
    response fades into the next.
    """

    def __init__(
        self,
        response: ArrayLike,
        channels: int | None = None,
        *,
        longest: int = 0,
        fade: int = 2048,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self._code = _code_of(dtype)
        taps = usable(real_array(response), self._code)
        if channels is None:
            channels = taps.shape[1] if taps.ndim > 1 else 1
        make = _native.Convolver32 if self._code == "f" else _native.Convolver64
        self._native = make(taps, channels, longest, fade)

    def process(self, block: ArrayLike, out: Array | None = None) -> Array:
        """The next results. `out` has the block's shape and the convolver's type, and may be the block
        itself."""
        array = usable(real_array(block), self._code)
        result = np.empty(array.shape, self._code) if out is None else out
        self._native.process(array, result)
        return result

    def set_response(self, response: ArrayLike) -> None:
        """Changes over without a click: the new response runs unheard for `warm_up` frames, and is then faded
        in.

        Call it on another thread than `process`, since it transforms the whole response.
        """
        self._native.set_response(usable(real_array(response), self._code))

    def reset(self) -> None:
        """Forgets the signal so far, which ends its reverberation."""
        self._native.reset()

    @property
    def warm_up(self) -> int:
        """The frames from the first `process` after `set_response` to the start of the fade."""
        return self._native.warm_up()


class StreamingStft:
    """The short-time transform, scaled as by `argand.signal.stft`.

    With a hop of length - overlap, segment s ends with frame (s + 1) · hop - 1. The signal is zero before its
    start.
    """

    def __init__(
        self,
        channels: int = 1,
        *,
        length: int = 256,
        overlap: int | None = None,
        window: str = "hann",
        dtype: DTypeLike = np.float32,
    ) -> None:
        self._code = _code_of(dtype)
        make = _native.StreamingStft32 if self._code == "f" else _native.StreamingStft64
        self._native = make(_native.Segments(length, overlap, window), channels)
        self._bins = length // 2 + 1
        self._hop = length - (length // 2 if overlap is None else overlap)

    def process(self, block: ArrayLike) -> Array:
        """The spectra of the segments that end within the block: (segments, bins[, channels]), and often
        none."""
        array = usable(real_array(block), self._code)
        spectra = np.empty((len(array) // self._hop + 1, self._bins, *array.shape[1:]), self._code.upper())
        return spectra[: self._native.process(array, spectra)]


class StreamingIstft:
    """The inverse of a `StreamingStft` with the same arguments. It gives the signal back `length` frames
    late."""

    def __init__(
        self,
        channels: int = 1,
        *,
        length: int = 256,
        overlap: int | None = None,
        window: str = "hann",
        dtype: DTypeLike = np.float32,
    ) -> None:
        self._code = _code_of(dtype)
        make = _native.StreamingIstft32 if self._code == "f" else _native.StreamingIstft64
        self._native = make(_native.Segments(length, overlap, window), channels)

    def process(self, spectra: ArrayLike, frames: int) -> Array:
        """The next block, given the spectra of a block of as many frames. They may have been changed."""
        array = usable(spectra, self._code.upper())
        block = np.empty((frames, *array.shape[2:]), self._code)
        self._native.process(array, block)
        return block
