"""Power in bands of frequency."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arrays import Array, empty
from ._arguments import Coordinates, device_for, real_array, warn_unless_finite


def octave_bands(per_octave: int = 3, centres: tuple[float, float] = (20, 20000)) -> Coordinates:
    """The lower and upper edges, as (bands, 2), of the bands of IEC 61260-1 with centres in that range."""
    return np.array(_native.octave_bands(per_octave, *centres), np.float64).reshape(-1, 2)


def band_rms(
    series: ArrayLike, bands: ArrayLike, rate: float = 1, *, workers: int | None = None, device: str = "auto"
) -> Coordinates:
    """The root mean square of the part of the series in each band, as ([bands][, channels]).

    `bands` is a lower and an upper frequency, or several such pairs, as from `octave_bands`. All frames count
    alike, so the squares of bands from 0 to half the rate add up to the series' mean square.
    """
    array, edges = real_array(series), np.asarray(bands, float)
    if edges.shape[-1:] != (2,):
        raise ValueError(f"bands holds pairs of frequencies, and cannot have the shape {edges.shape}")
    pairs = [(lowest, highest) for lowest, highest in edges.reshape(-1, 2).tolist()]
    levels = np.array(_native.band_rms(device_for(device, workers), array, pairs, rate))
    return warn_unless_finite(levels).reshape((*edges.shape[:-1], *array.shape[1:]))


def mel_spectrogram(
    series: ArrayLike,
    rate: float,
    *,
    bands: int = 128,
    length: int = 2048,
    overlap: int | None = None,
    window: str = "hann",
    lowest: float = 0,
    highest: float | None = None,
    htk: bool = False,
    workers: int | None = None,
    device: str = "auto",
) -> tuple[Coordinates, Coordinates, Array]:
    """The bands' frequencies, the segments' times, and the power as (segments, bands[, channels]).

    That is the transpose of `librosa.feature.melspectrogram`. `length` is its n_fft, and length - overlap its
    hop_length; by default segments share three quarters. With `htk`, the mels are HTK's and not Slaney's.
    """
    array = real_array(series)
    hop = max(length // 4, 1) if overlap is None else length - overlap
    segments = _native.Segments(length, length - hop, window)
    options = _native.MelOptions(segments, rate, bands, lowest, rate / 2 if highest is None else highest, htk)
    spectra = empty(_native.mel_shape(array, options), array.dtype.char)
    _native.mel_spectrogram(device_for(device, workers), array, options, spectra)
    times = hop * np.arange(len(spectra), dtype=np.float64) / rate
    return np.array(_native.mel_frequencies(options)), times, warn_unless_finite(spectra)
