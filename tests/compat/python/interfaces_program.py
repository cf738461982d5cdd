"""Version 1.1: the stand-ins for numpy.fft and scipy.signal, and pickles."""

import pickle

import argand
import numpy as np
from argand.interfaces import numpy_fft, scipy_signal

x = np.cos(2 * np.pi * np.arange(512) / 8)
out = np.empty(257, complex)
assert numpy_fft.rfft(a=x, n=512, axis=-1, norm="forward", out=out) is out and np.isclose(out[64], 0.5)
for name in ["fft", "fft2", "fftn", "hfft", "rfft", "rfft2", "rfftn", "fftshift"]:
    square = x.reshape(16, 32)
    np.testing.assert_allclose(getattr(numpy_fft, name)(square), getattr(np.fft, name)(square), atol=1e-9)
    assert getattr(numpy_fft, "i" + name)(square).shape == getattr(np.fft, "i" + name)(square).shape
assert numpy_fft.fftfreq(4)[1] == numpy_fft.rfftfreq(4)[1] == 0.25

for frequencies, values in (
    scipy_signal.welch(x, fs=8, nperseg=64),
    scipy_signal.periodogram(x, fs=8),
    scipy_signal.csd(x, x, fs=8),
    scipy_signal.spectrogram(x, fs=8, nperseg=512)[::2],
):
    assert frequencies[abs(values).argmax()] == 1
assert np.isclose(scipy_signal.coherence(x, 2 * x, nperseg=64)[1][8], 1)
assert np.allclose(scipy_signal.istft(scipy_signal.stft(x)[2])[1], x)
for convolve in (scipy_signal.fftconvolve, scipy_signal.oaconvolve):
    assert np.allclose(convolve([1.0, 2], [1.0, 3], mode="full"), [1, 5, 6])
assert np.allclose(scipy_signal.correlate([1.0, 2], [1.0, 3]), [3, 7, 2])
assert np.allclose(abs(scipy_signal.hilbert(x)), 1)
assert np.allclose(scipy_signal.resample(x, 256), x[::2])
assert np.allclose(scipy_signal.czt(x), scipy_signal.zoom_fft(x, 2))

assert np.allclose(pickle.loads(pickle.dumps(argand.fft.Plan(4))).forward(np.ones(4)), [4, 0, 0, 0])
