"""Spectra of two series."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arrays import Array
from ._arguments import (
    Coordinates,
    Detrend,
    bin_frequencies,
    device_for,
    in_one_type,
    spectrum_options,
    warn_unless_finite,
)


@dataclass(frozen=True)
class CrossSpectra:
    """The mean spectra of an input x and outputs y, in double precision. From `output` on, they are (bins[,
    channels])."""

    frequencies: Coordinates
    input: Array
    """The spectrum of x, as `welch` gives it."""
    output: Array
    cross: Array
    """The mean of conj(X) · Y, as `scipy.signal.csd`."""
    coherence: Array
    """The share of an output's power that the input explains, as `scipy.signal.coherence`; 0 where either has
    none."""
    h1: Array
    """The transfer function cross / input, which noise in the output does not bias."""
    h2: Array
    """The transfer function output / conj(cross), which noise in the input does not bias."""


def cross_spectra(
    x: ArrayLike,
    y: ArrayLike,
    rate: float = 1,
    *,
    length: int = 256,
    overlap: int | None = None,
    window: str = "hann",
    scaling: Literal["density", "power"] = "density",
    detrend: Detrend = True,
    workers: int | None = None,
    device: str = "auto",
) -> CrossSpectra:
    """The cross-spectrum, coherence and transfer functions from x (frames,) to y (frames[, channels])."""
    first, second = in_one_type(x, y)
    options = spectrum_options(_native.Segments(length, overlap, window), rate, scaling, detrend)
    spectra = _native.cross_spectra(device_for(device, workers), first, second, options)
    frequencies = bin_frequencies(first, length, rate)

    def filled(fill: Callable[[Array], None], code: str, like: Array = second) -> Array:
        values = np.empty((len(frequencies), *like.shape[1:]), code)
        fill(values)
        return values

    return CrossSpectra(
        frequencies,
        filled(spectra.input, "d", first),
        filled(spectra.output, "d"),
        warn_unless_finite(filled(spectra.cross, "D")),
        filled(spectra.coherence, "d"),
        filled(spectra.h1, "D"),
        filled(spectra.h2, "D"),
    )
