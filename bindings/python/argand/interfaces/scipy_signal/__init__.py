"""The functions of `scipy.signal` 1.17 that rest on transforms, with their signatures, defaults and axes.

    from argand.interfaces.scipy_signal import welch

It needs SciPy, which makes the windows. SciPy also gets each call that is out of the ordinary: empty arrays,
long double, other libraries' arrays, and whatever it would refuse or warn of. So errors and warnings are its
own. `argand.fft.set_workers` gives these functions threads.
"""

from ._convolution import correlate, fftconvolve, oaconvolve
from ._series import czt, hilbert, resample, zoom_fft
from ._short_time import istft, spectrogram, stft
from ._welch import coherence, csd, periodogram, welch

__all__ = [
    "coherence",
    "correlate",
    "csd",
    "czt",
    "fftconvolve",
    "hilbert",
    "istft",
    "oaconvolve",
    "periodogram",
    "resample",
    "spectrogram",
    "stft",
    "welch",
    "zoom_fft",
]
