"""Spectra, convolution, filters and resampling, with the definitions of `scipy.signal`.

A series has the shape (frames,) or (frames, channels), as sound libraries give it. It is cut into segments of
`length` frames that share `overlap` frames, by default half. Results have the axes
(segments, bins[, channels]). Single precision stays single; other types become double. `device` is a name
from `argand.devices()`, and `workers` is as in `argand.fft`.

For SciPy's own arguments and order of axes, use `argand.interfaces.scipy_signal`.
"""

from ._bands import band_rms, mel_spectrogram, octave_bands
from ._cross import CrossSpectra, cross_spectra
from ._filters import analytic, butterworth, convolve, correlate, envelope, gaussian, resample
from ._spectra import chirp_z, istft, spectrogram, stft, welch, window

__all__ = [
    "CrossSpectra",
    "analytic",
    "band_rms",
    "butterworth",
    "chirp_z",
    "convolve",
    "correlate",
    "cross_spectra",
    "envelope",
    "gaussian",
    "istft",
    "mel_spectrogram",
    "octave_bands",
    "resample",
    "spectrogram",
    "stft",
    "welch",
    "window",
]
