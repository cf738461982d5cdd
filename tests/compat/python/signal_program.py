"""argand.signal, judged by SciPy."""

import numpy as np
import scipy.ndimage
import scipy.signal
from argand import signal
from numpy.testing import assert_allclose

series = np.cos(np.arange(2000.0) ** 2).reshape(1000, 2)
place = {"workers": 1, "device": "cpu"}
ours = {"length": 64, "overlap": 48, "window": "hamming", **place}
theirs = {"nperseg": 64, "noverlap": 48, "window": "hamming", "axis": 0}

assert_allclose(signal.window(name="kaiser:5", length=9), scipy.signal.get_window(("kaiser", 5), 9))

for result, expected in zip(signal.welch(series), scipy.signal.welch(series, axis=0), strict=True):
    assert_allclose(result, expected)
_, power = signal.welch(series=series, rate=50, scaling="power", detrend=False, **ours)
assert_allclose(power, scipy.signal.welch(series, 50, scaling="spectrum", detrend=False, **theirs)[1])
assert signal.welch(3 * np.cos(np.pi / 2 * np.arange(256)), 1, scaling="amplitude")[1][64].round(6) == 3

frequencies, times, spectra = signal.spectrogram(series, 50, scaling="density", detrend=True, **ours)
expected = scipy.signal.spectrogram(series, 50, **theirs)
assert_allclose(frequencies, expected[0])
assert_allclose(times, expected[1])
assert_allclose(spectra, expected[2].transpose(2, 0, 1))

bins = signal.stft(series=series, **ours)
assert_allclose(bins, scipy.signal.stft(series, **theirs)[2].transpose(2, 0, 1), atol=1e-12)
assert_allclose(signal.istft(spectra=bins, frames=1000, real=True, **ours), series, atol=1e-12)
assert_allclose(signal.istft(signal.stft(series), 1000), series, atol=1e-12)

kernel = np.array([[1.0], [2.0], [-4.0]])
assert_allclose(signal.convolve(series, kernel), scipy.signal.convolve(series, kernel), atol=1e-12)
for mode in ("full", "same", "valid"):
    expected = scipy.signal.convolve(series, kernel, mode)
    assert_allclose(signal.convolve(series, kernel, mode, 0), expected, atol=1e-12)
assert_allclose(signal.convolve([1.0, 2, 4], [0.0, 1], "circular"), [4, 1, 2])
for edge, name in {"zero": "constant", "wrap": "wrap", "reflect": "reflect", "nearest": "nearest"}.items():
    result = signal.convolve(values=series, kernel=kernel, mode="same", axes=[0], edge=edge, **place)
    assert_allclose(result, scipy.ndimage.convolve(series, kernel, mode=name), atol=1e-12)

wave = np.tile([1.0, -1, -1, 1], 16)
assert_allclose(signal.butterworth(wave, "lowpass", 0.125), wave / 257**0.5)
result = signal.butterworth(values=wave, band="highpass", cutoff=3, rate=16, order=1, axes=0, **place)
assert_allclose(result, 0.8 * wave)
assert_allclose(signal.butterworth(wave, "bandpass", (2, 3.125), 10), wave)
assert_allclose(signal.butterworth(wave, "notch", (2, 3.125), 10), 0, atol=1e-12)

assert_allclose(signal.gaussian(series, 1.5), scipy.ndimage.gaussian_filter(series, 1.5), atol=1e-12)
result = signal.gaussian(values=series, sigma=2, axes=0, **place)
assert_allclose(result, scipy.ndimage.gaussian_filter1d(series, 2, axis=0), atol=1e-12)
