import numpy as np
import pytest
import scipy.fft
import scipy.signal
from argand.fft import After, Before, Convolution, FusedPlan
from numpy.lib.stride_tricks import sliding_window_view
from support import need

random = np.random.default_rng(5)


def error(result, expected):
    assert result.shape == expected.shape
    return np.linalg.norm(result - expected) / np.linalg.norm(expected)


@pytest.mark.parametrize("device", ["cpu", "gl:compute", "vulkan"])
def test_a_spectrogram_of_integers(device):
    need(device)
    samples = random.integers(-30000, 30000, 1000, np.int16)
    window = np.hanning(64)
    before = Before(shape=1000, strides=(16, 1), factor=window)
    plan = FusedPlan((59, 64), np.int16, axes=1, before=before, after=After(measure="power"), device=device)
    result = plan.run(samples)
    assert result.dtype == np.float32
    assert error(result, abs(np.fft.rfft(sliding_window_view(samples, 64)[::16] * window)) ** 2) < 1e-6
    assert np.array_equal(plan.run(samples.astype(">i2")), result)
    assert np.array_equal(plan.run(samples.repeat(2)[::2]), result)


def test_a_padded_shifted_and_cropped_plane_in_decibels():
    picture = random.random((20, 30))
    after = After(shift=True, first=(10, 20), shape=(20, 20), factor=0.5, measure="decibels")
    plan = FusedPlan((40, 60), float, kind="complex", before=Before(shape=picture.shape), after=after)
    expected = 20 * np.log10(abs(np.fft.fftshift(np.fft.fft2(picture, (40, 60))))[10:30, 20:40] / 2)
    out = np.empty((20, 20))
    assert plan.run(picture, out) is out
    assert error(out, expected) < 1e-14


def test_narrow_complex_numbers_have_a_last_axis_of_two():
    pairs = random.integers(0, 256, (3, 50, 2), np.uint8)
    plan = FusedPlan((3, 50), "uint8", axes=-1, iq=True, output_dtype=np.float16)
    assert plan.input_shape == plan.output_shape == (3, 50, 2)
    result = plan.run(pairs)
    assert result.dtype == np.float16
    assert error(result @ [1, 1j], np.fft.fft(pairs @ [1, 1j])) < 2**-11


def test_an_inverse_and_a_cosine_transform():
    spectrum = random.random(9).astype("F")
    plan = FusedPlan(32, "F", kind="real", inverse=True, before=Before(shape=9))
    assert error(plan.run(spectrum), np.fft.irfft(spectrum, 32)) < 1e-6
    halves = random.random(33).astype("e")
    assert error(FusedPlan(33, "e", kind="dct2").run(halves), scipy.fft.dct(halves.astype(float))) < 1e-6


def test_what_does_not_fit_is_named():
    plan = FusedPlan(8, "f", kind="dct2")
    values = np.ones(8, "f")
    for kind, words, action in [
        (TypeError, "is float64, but the plan is for float32", lambda: plan.run(np.ones(8))),
        (ValueError, r"needs \(8,\)", lambda: plan.run(values[:7])),
        (ValueError, "overlap", lambda: plan.run(values, values)),
        (TypeError, "contiguous", lambda: plan.run(values, np.ones(16, "f")[::2])),
        (ValueError, "read-only", lambda: plan.run(values, np.broadcast_to(np.float32(1), 8))),
        (ValueError, "int32", lambda: FusedPlan(8, np.int32)),
        (
            ValueError,
            "'phase' is not a known measure",
            lambda: FusedPlan(8, "f", after=After(measure="phase")),
        ),
        (ValueError, "broadcast", lambda: FusedPlan(8, "f", before=Before(factor=np.ones(7)))),
        (TypeError, "iq is for narrow", lambda: FusedPlan(8, "f", iq=True)),
    ]:
        with pytest.raises(kind, match=words):
            action()


@pytest.mark.parametrize("device", [None, "gl:float"])
def test_a_convolution_takes_another_kernel(device):
    signal = random.random((3, 40), "f")
    first, second = random.random((2, 1, 7), "f")
    convolution = Convolution(first, signal.shape, axes=1, mode="same", device=device and need(device))
    for kernel in (first, second):
        assert error(convolution.apply(signal), scipy.signal.convolve(signal, kernel, "same")) < 1e-6
        convolution.set_kernel(second)
    with pytest.raises(ValueError, match=r"the kernel has the shape \(7,\)"):
        convolution.set_kernel(second[0])
