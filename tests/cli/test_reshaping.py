"""Resampling, envelopes, correlation, registration, deconvolution, and the spectra of stacks."""

import numpy as np
import pytest
import soundfile
import tifffile
from PIL import Image
from scipy import ndimage, signal
from support import argand, noise, pixels, refusal, relative_error, report, result_of, saved


def test_a_recording_is_resampled_as_by_a_long_filter(recording):
    argand("resample", recording, "--to-rate", 44100, "--bit-depth", 32, "-o", "out.wav")
    result, rate = soundfile.read("out.wav")
    taps = signal.firwin(80001, 21090, window=("kaiser", 14), fs=48000 * 147)
    assert rate == 44100
    assert (
        relative_error(result, signal.resample_poly(soundfile.read(recording)[0], 147, 160, window=taps))
        < 1e-4
    )


def test_a_table_keeps_its_level_its_times_and_its_names():
    times = 3 + np.arange(2000) / 100
    np.savetxt("in.csv", np.c_[times, 20 + 0 * times], delimiter=",", header="t (s),heat (K)", comments="")
    argand("resample", "in.csv", "--to-rate", 7.5, "-o", "out.csv")
    np.testing.assert_allclose(
        np.loadtxt("out.csv", delimiter=",", skiprows=1), np.c_[3 + np.arange(150) / 7.5, [20] * 150], 1e-6
    )
    assert report("spectrum", "out.csv")["unit"] == "K"
    assert "--rate" in refusal("resample", saved(noise(9)), "--to-rate", 2, "-o", "out.npy", status=2)


def test_complex_samples_are_resampled():
    turning = np.exp(-0.5j * np.arange(3000))
    result = result_of("resample", saved(turning[::2]), "--rate", 1, "--to-rate", 2)
    assert np.abs(result - turning)[500:-500].max() < 1e-6


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize("kernel_rate", [44100, 96000])
def test_a_response_of_another_rate_keeps_its_gain_and_its_timing(mode, kernel_rate):
    tone = np.sin(2 * np.pi * 1000 / 48000 * np.arange(9600))
    response = np.zeros(kernel_rate // 50 + 1)
    response[[0, kernel_rate // 100]] = 0.5, 0.25
    soundfile.write("in.wav", tone, 48000, "DOUBLE")
    soundfile.write("room.wav", response, kernel_rate, "DOUBLE")
    assert (
        "resampled from" in argand("convolve", "in.wav", "room.wav", "--mode", mode, "-o", "out.npy").stderr
    )
    result = np.load("out.npy")
    expected = signal.convolve(tone, np.r_[0.5, [0] * 479, 0.25, [0] * 480], mode)
    assert abs(len(result) - len(expected)) <= 1
    steady = np.s_[-8000:-1000] if mode == "valid" else np.s_[1000:8000]
    assert np.abs(result[steady] - expected[steady]).max() < 1e-3


def test_a_normalized_reverb_never_clips():
    soundfile.write("in.wav", 0.9 * np.sin(0.1 * np.arange(50_000)), 8000)
    soundfile.write("room.wav", 0.5 * np.cos(0.1 * np.arange(999)), 8000)
    flags = ("convolve", "in.wav", "room.wav", "--mode", "full", "--normalize", "-o", "out.wav")
    for more in ([], ["--stored"], ["--bit-depth", 8]):
        assert report(*flags, *more)["clipped"] == 0
        assert 0.97 < np.abs(soundfile.read("out.wav")[0]).max() < 1
    assert "turned down" in argand(*flags).stderr


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
def test_the_axis_of_a_correlation_is_where_the_kernel_starts(mode):
    x = noise(200, np.float64)
    np.savetxt("in.csv", np.c_[5 + np.arange(200) / 10, x], delimiter=",", header="time,x", comments="")
    argand("convolve", "in.csv", saved(x[70:120]), "--correlate", "--mode", mode, "-o", "out.csv")
    times, values = np.loadtxt("out.csv", delimiter=",", skiprows=1).T
    np.testing.assert_allclose(values, signal.correlate(x, x[70:120], mode), atol=1e-12)
    assert times[values.argmax()] == pytest.approx(12)


def test_one_signal_serves_each_of_several_kernels():
    given = saved([[1.0, 2, 3, 4]]), saved([[1.0, 1], [1, -1]], "kernels.npy")
    assert result_of("convolve", *given, "--mode", "valid", "--axes", 1) == pytest.approx(
        np.array([[3, 5, 7], [1, 1, 1]])
    )


def test_the_envelope_and_the_analytic_signal():
    x = noise((501, 2), np.float64)
    assert relative_error(result_of("envelope", saved(x)), np.abs(signal.hilbert(x, axis=0))) < 1e-14
    assert relative_error(result_of("envelope", "in.npy", "--analytic"), signal.hilbert(x, axis=0)) < 1e-14
    assert "real numbers" in refusal("envelope", saved(x + 1j), "-o", "out.npy")


def test_a_volume_has_a_sigma_for_each_axis():
    volume = noise((12, 20, 30), np.float64)
    result = result_of("filter", saved(volume), "--gaussian", "0.7,2,3")
    assert relative_error(result, ndimage.gaussian_filter(volume, (0.7, 2, 3))) < 1e-14
    assert "3 axes" in refusal("filter", "in.npy", "--gaussian", "1,2", "-o", "out.npy", status=2)


def test_photographs_and_recordings_are_registered(photograph, recording):
    scene = pixels(photograph)
    Image.fromarray(scene[40:440, 30:430]).reduce(2).save("a.png")
    Image.fromarray(scene[65:465, 19:419]).reduce(2).save("b.png")
    assert report("register", "a.png", "b.png", "-o", "c.png")["shift"] == pytest.approx(
        [12.5, -5.5], abs=0.05
    )
    assert np.abs(pixels("c.png").astype(int) - pixels("a.png"))[20:, :-10].mean() < 5

    soundfile.write("late.wav", np.r_[np.zeros(4800), soundfile.read(recording)[0]], 48000)
    result = argand("register", recording, "late.wav")
    assert "-4800.000 frames, which is -0.1 s" in result.stdout and "differ" in result.stderr
    assert "little in common" in argand("register", "a.png", saved(noise((200, 200)))).stderr


@pytest.mark.parametrize("flags", [[], ["--method", "wiener", "--balance", 0.001]])
def test_a_blurred_photograph_is_sharpened_and_keeps_its_alpha(on_device, photograph, flags):
    sharp = pixels(photograph)[100:228, 150:278]
    psf = np.outer(np.hanning(9), np.hanning(9))
    blurred = ndimage.convolve(sharp.astype(float), psf[..., None] / psf.sum()).round()
    Image.fromarray(np.dstack([blurred, np.full((128, 128), 255)]).astype(np.uint8)).save("in.png")
    argand(
        "deconvolve", "in.png", saved(psf), *(flags or ["--iterations", 12]), "-o", "out.png", env=on_device
    )
    result = pixels("out.png").astype(float)
    assert np.std(result[..., :3] - sharp) < 0.85 * np.std(blurred - sharp) and result[..., 3].min() == 255


def test_a_stack_is_deconvolved_whole_or_plane_by_plane():
    beads = np.zeros((12, 32, 32), np.float32)
    beads[5, 10, 20] = 1
    psf = noise((3, 5, 5)) + 1
    for kernel in (psf, psf[0]):
        tifffile.imwrite(
            "in.tif", signal.convolve(beads, kernel.reshape(-1, 5, 5) / kernel.sum(), "same", "direct")
        )
        argand("deconvolve", "in.tif", saved(kernel), "--iterations", 200, "-o", "out.tif")
        assert np.abs(tifffile.imread("out.tif") - beads).max() < 0.02
    assert "not for wiener" in refusal(
        "deconvolve", "in.tif", "in.npy", "--method", "wiener", "--iterations", 3, "-o", "o.tif", status=2
    )


def test_spectra_of_a_stack():
    stack = noise((6, 64, 80))
    tifffile.imwrite("in.tif", stack)
    expected = 20 * np.log10(np.abs(np.fft.fftshift(np.fft.fft2(stack), (1, 2))))
    assert relative_error(result_of("spectrum", "in.tif"), expected) < 1e-5
    argand("spectrum", "in.tif", "-o", "out.tif")
    assert relative_error(tifffile.imread("out.tif"), expected) < 1e-5
    argand("spectrum", "in.tif", "-o", "out.png")
    assert (
        np.corrcoef(pixels("out.png").ravel(), np.log((10 ** (expected / 10)).mean(0)).ravel())[0, 1] > 0.98
    )

    frequencies, density = result_of("spectrum", "in.tif", "--radial").T
    assert frequencies == pytest.approx(np.arange(33) / 64) and density[3:].mean() == pytest.approx(
        1 / 3, 0.05
    )
    argand("spectrum", "in.tif", "--radial", "-o", "out.svg")
