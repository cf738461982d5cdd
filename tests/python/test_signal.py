import numpy as np
import pytest
import scipy.ndimage
import scipy.signal
from argand import signal
from support import assert_same, noise

TYPES = [np.float32, np.float64, np.complex64]


@pytest.mark.parametrize("dtype", TYPES)
def test_spectra_are_those_of_scipy(dtype):
    x = noise((3000, 2), dtype)
    options = {"window": "hamming", "nperseg": 101, "axis": 0, "return_onesided": x.dtype.kind == "f"}
    frequencies, density = signal.welch(x, 8000, length=101, window="hamming")
    expected = scipy.signal.welch(x, 8000, **options)
    np.testing.assert_allclose(frequencies, expected[0])
    assert_same(density.astype(expected[1].dtype), expected[1])

    for overlap in (None, 7):
        _, times, power = signal.spectrogram(
            x, 8000, length=101, overlap=overlap, window="hamming", scaling="power"
        )
        expected = scipy.signal.spectrogram(x, 8000, noverlap=overlap or 50, scaling="spectrum", **options)
        np.testing.assert_allclose(times, expected[1])
        assert_same(power, expected[2].transpose(2, 0, 1))


@pytest.mark.parametrize("dtype", TYPES)
def test_the_short_time_transform_and_its_inverse(dtype):
    x = noise(1000, dtype)
    is_real = x.dtype.kind == "f"
    spectra = signal.stft(x, length=64)
    assert_same(spectra, scipy.signal.stft(x, nperseg=64, return_onesided=is_real)[2].T)
    assert_same(signal.istft(spectra, 1000, length=64, real=is_real), x)


def test_convolution_promotes_types_and_takes_strides():
    picture, kernel = noise((40, 30), np.float32).T, noise((5, 4), np.complex128)
    for mode in ("full", "same", "valid"):
        expected = scipy.signal.convolve(picture.astype(float), kernel, mode, "direct")
        assert_same(signal.convolve(picture, kernel, mode), expected)
    assert signal.convolve([1, 2, 3], [1, 1, 1], "same", edge="wrap") == pytest.approx([6, 6, 6])
    assert signal.convolve([[1, 2], [3, 4]], [[1, 1]], axes=1) == pytest.approx(
        np.array([[1, 3, 2], [3, 7, 4]])
    )


def test_filters():
    picture = noise((50, 40, 3))
    assert_same(
        signal.gaussian(picture, 2.5, axes=(0, 1)), scipy.ndimage.gaussian_filter(picture, (2.5, 2.5, 0))
    )
    tone = np.cos(2 * np.pi * 100 * (np.arange(1000) + 0.5) / 1000)
    assert_same(signal.butterworth(tone, "lowpass", 100, 1000), tone / np.sqrt(2), 1000)
    assert_same(signal.butterworth(tone, "notch", (100, 200), 1000), tone / np.sqrt(2), 1000)
    np.testing.assert_allclose(signal.window("kaiser:5", 9), scipy.signal.get_window(("kaiser", 5), 9))


def test_bad_arguments_name_their_cause():
    x = noise(600)
    for error, words, call in [
        (ValueError, "fuzzy", lambda: signal.welch(x, window="fuzzy")),
        (ValueError, "not a known edge", lambda: signal.convolve(x, x, edge="mirror")),
        (ValueError, "two cutoff", lambda: signal.butterworth(x, "notch", 0.1)),
        (TypeError, "real numbers", lambda: signal.gaussian(x + 1j, 1)),
        (TypeError, "long double", lambda: signal.stft(x.astype(np.longdouble))),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_a_rate_makes_two_axes_a_series():
    channels = np.c_[np.sin(2 * np.pi * 440 / 48000 * np.arange(48000)), np.zeros(48000)]
    for turn in (np.asarray, np.transpose):
        result = turn(signal.butterworth(turn(channels), "highpass", 2000, 48000))
        assert np.abs(result[1000:-1000]).max(axis=0) == pytest.approx([0.22**4, 0], rel=1e-2, abs=1e-9)
