"""convolve and filter, against SciPy."""

from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import Image
from scipy import ndimage, signal
from support import (
    argand,
    as_read,
    noise,
    pixels,
    random_samples,
    refusal,
    relative_error,
    report,
    result_of,
    saved,
)

PADDING = {"zero": "constant", "wrap": "wrap", "reflect": "symmetric", "nearest": "edge"}


def convolved(values, kernel, *flags, **options):
    return result_of("convolve", saved(values), saved(kernel, "kernel.npy"), *flags, **options)


def with_edges(values, kernel, mode, edge):
    margins = [
        (taps - 1, taps - 1) if mode == "full" else (taps // 2, (taps - 1) // 2) for taps in kernel.shape
    ]
    return signal.fftconvolve(np.pad(values, margins, PADDING[edge]), kernel, "valid")


def picture(name, samples):
    Image.fromarray(np.uint8(samples)).save(name)
    return name


@pytest.mark.parametrize("mode", ["same", "full", "valid"])
@pytest.mark.parametrize(
    ("shape", "taps", "dtype"),
    [
        (1, 2, "f8"),
        (449, 31, "c16"),
        (7, 50, "f8"),
        (100_003, 64, "f8"),
        ((9, 10, 11), (2, 3, 4), "c16"),
        ((800, 900), (6, 5), "f8"),
    ],
)
def test_arrays_in_each_mode(shape, taps, dtype, mode):
    values, kernel = noise(shape, dtype), noise(taps, dtype)[::-1]
    assert (
        relative_error(convolved(values, kernel, "--mode", mode), signal.fftconvolve(values, kernel, mode))
        < 1e-14
    )


@pytest.mark.parametrize("mode", ["same", "full"])
@pytest.mark.parametrize("edge", ["wrap", "reflect", "nearest"])
@pytest.mark.parametrize(("shape", "taps"), [(70_001, 100), ((3, 1), (12, 5)), ((750, 40), (4, 7))])
def test_edges(shape, taps, edge, mode):
    values, kernel = noise(shape, "f8"), noise(taps, "f8")
    found = convolved(values, kernel, "--mode", mode, "--edge", edge)
    assert relative_error(found, with_edges(values, kernel, mode, edge)) < 1e-14


def test_chosen_axes_and_a_complex_kernel():
    values, kernel = noise((5, 40, 3), "f8"), noise(7, "c16")
    expected = signal.fftconvolve(values, kernel[None, :, None], "same", axes=1)
    assert relative_error(convolved(values, kernel, "--axes", 1), expected) < 1e-14


def test_a_photograph_on_each_device(photograph, on_device):
    values = pixels(photograph)[200:300, 150:270] / 255
    source, kernel = picture("in.png", np.round(255 * values)), noise((9, 11))
    found = result_of("convolve", source, saved(kernel), "--edge", "reflect", env=on_device)
    assert relative_error(found, ndimage.convolve(values, kernel[..., None], mode="reflect")) < 2e-6
    found = result_of("filter", source, "--gaussian", 2, env=on_device)
    assert relative_error(found, ndimage.gaussian_filter(values, (2, 2, 0))) < 2e-6
    found = result_of("filter", source, "--lowpass", 0.1, env=on_device)
    assert relative_error(found, butterworth(values, 2, "lowpass", 0.1)) < 2e-6


@pytest.mark.parametrize(("container", "edge"), [("wav", "zero"), ("ogg", "wrap"), ("flac", "reflect")])
def test_a_long_sound_with_a_stereo_response(container, edge):
    soundfile.write(f"in.{container}", 0.5 * noise(150_000), 8000)
    soundfile.write("room.wav", 0.01 * noise((3001, 2)), 8000, "FLOAT")
    dry, room = soundfile.read(f"in.{container}")[0], soundfile.read("room.wav")[0]
    argand("convolve", f"in.{container}", "room.wav", "--mode", "full", "--edge", edge, "-o", "out.flac")
    wet, rate = soundfile.read("out.flac")
    expected = np.column_stack([with_edges(dry, channel, "full", edge) for channel in room.T])
    assert rate == 8000 and np.abs(wet - expected).max() < 0.55 / 32768


def test_notes_on_sound():
    soundfile.write("in.wav", np.full(100, 0.5), 8000, "PCM_24")
    soundfile.write("room.wav", np.full(9, 0.5), 8000)
    notes = argand("convolve", "in.wav", "room.wav", "-o", "out.wav").stderr
    assert "--mode full" in notes and "100 of 100 samples" in notes and "2.25" in notes
    assert soundfile.info("out.wav").subtype == "PCM_24"
    assert result_of("convolve", "in.wav", "room.wav", "--normalize")[50] == pytest.approx(1.5)


@pytest.mark.parametrize(
    "flags", [["convolve", "in.png", "disc.png", "--normalize"], ["filter", "in.png", "--gaussian", 2]]
)
def test_the_colour_of_transparent_pixels_does_not_bleed(flags):
    samples = np.full((20, 40, 4), [0, 255, 0, 0])
    samples[:, :20] = 200, 10, 50, 255
    picture("in.png", samples)
    picture("disc.png", np.full((5, 5, 3), 255))
    assert report(*flags, "-o", "out.png")["clipped"] == 0
    row = pixels("out.png")[10]
    assert (row[row[:, 3] > 0, :3] == [200, 10, 50]).all()
    assert row[10, 3] == 255 and row[19, 3] + int(row[20, 3]) == 255 and 0 < row[20, 3] < 128


def test_a_filter_without_a_mean_leaves_alpha_alone():
    samples = random_samples((12, 12, 2))
    samples[..., 1] |= 128
    Path("edges.txt").write_text("-1 0 1\n")
    for flags in (["convolve", "in.png", "edges.txt"], ["filter", "in.png", "--highpass", 0.2]):
        picture("in.png", samples)
        argand(*flags, "-o", "out.png", "--offset", 0.5)
        assert np.array_equal(pixels("out.png")[..., 1], samples[..., 1])
        assert abs(pixels("out.png")[..., 0].mean() - 128) < 15


def test_linear_light_mixes_black_and_white_to_a_light_grey():
    source = picture("in.png", np.tile([0, 255], (4, 4)))
    flags = ["convolve", source, saved([[0.5, 0.5]]), "--edge", "wrap", "-o", "out.png"]
    argand(*flags, "--linear-light")
    assert (pixels("out.png") == 188).all()
    samples = random_samples((16, 16, 3))
    argand("convolve", picture("in.png", samples), saved([[1.0]]), "--linear-light", "-o", "out.png")
    assert np.array_equal(pixels("out.png"), samples)


def test_a_deep_picture_stays_deep():
    samples = random_samples((9, 8), 16)
    Image.fromarray(samples).save("in.png")
    argand("convolve", "in.png", saved([[1.0]]), "-o", "out.png")
    assert np.array_equal(np.round(as_read("out.png").real * 65535), samples)


def butterworth(values, axes, band, cutoffs, order=4, rate=1):
    """SciPy's magnitude, on the signal beside its mirror images."""
    mirrored = np.pad(values, [(0, n * (axis < axes)) for axis, n in enumerate(values.shape)], "symmetric")
    grids = np.meshgrid(*(np.fft.fftfreq(n, 1 / rate) for n in mirrored.shape[:axes]), indexing="ij")
    radius = np.sqrt(sum(grid**2 for grid in grids))
    design = signal.butter(order, cutoffs, band.replace("notch", "bandstop"), analog=True, output="zpk")
    gain = np.abs(signal.freqs_zpk(*design, radius.ravel())[1]).reshape(
        radius.shape + (1,) * (values.ndim - axes)
    )
    filtered = np.fft.ifftn(np.fft.fftn(mirrored, axes=range(axes)) * gain, axes=range(axes))
    return filtered[tuple(map(slice, values.shape))]


@pytest.mark.parametrize("order", [1, 4, 7])
@pytest.mark.parametrize(
    ("band", "cutoffs"),
    [("lowpass", 0.1), ("highpass", 0.02), ("bandpass", (0.1, 0.3)), ("notch", (0.2, 0.25))],
)
def test_butterworth_filters(band, cutoffs, order):
    def flags(rate):
        return [f"--{band}", ",".join(map(str, rate * np.atleast_1d(cutoffs))), "--order", order]

    soundfile.write("in.wav", noise((1009, 2), "f8"), 8000, "DOUBLE")
    expected = butterworth(noise((1009, 2), "f8"), 1, band, 8000 * np.array(cutoffs), order, 8000)
    assert relative_error(result_of("filter", "in.wav", *flags(8000)), expected) < 1e-13
    values = noise((31, 40), "c16")
    expected = butterworth(values, 2, band, cutoffs, order)
    assert relative_error(result_of("filter", saved(values), *flags(1)), expected) < 1e-13


@pytest.mark.parametrize("sigma", [0.1, 1.7, 60])
@pytest.mark.parametrize("shape", [50, (13, 1, 20)])
def test_gaussian(shape, sigma):
    values = noise(shape, "f8") + 1
    found = result_of("filter", saved(values), "--gaussian", sigma)
    assert relative_error(found, ndimage.gaussian_filter(values, sigma)) < 1e-14


def test_a_notch_takes_the_hum_from_a_table_and_keeps_its_columns():
    time = 10 + np.arange(4000) / 1000
    wanted = np.sin(2 * np.pi * 7 * time)
    np.savetxt(
        "in.csv",
        np.column_stack([time, wanted + np.sin(2 * np.pi * 50 * time)]),
        delimiter=",",
        header="time,=lead (mV)",
    )
    argand("filter", "in.csv", "--notch", "45,55", "-o", "out.csv")
    assert Path("out.csv").read_text().startswith("time (s),'=lead (mV)\n10,")
    found = np.loadtxt("out.csv", delimiter=",", skiprows=1)
    assert np.allclose(found[:, 0], time) and np.abs(found[:, 1] - wanted)[500:-500].max() < 1e-3


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["filter"], "needs one of"),
        (["filter", "--lowpass", 0.1, "--gaussian", 1], "only one of"),
        (["filter", "--lowpass", 30], "cycles per sample"),
        (["filter", "--lowpass", 30, "--rate", 50], "at most 25"),
        (["filter", "--notch", "0.2,0.1"], "lower to its upper"),
        (["filter", "--gaussian", 0], "sigma"),
        (["filter", "--gaussian", 1, "--linear-light"], "pictures"),
        (["convolve", "kernel.npy"], "same number of axes"),
        (["convolve", "in.npy", "--edge", "mirror"], "reflect"),
    ],
)
def test_wrong_usage(flags, words):
    saved(noise((2, 2)), "kernel.npy")
    assert words in refusal(flags[0], saved(noise(20)), *flags[1:], "-o", "out.npy", status=2)


def test_nan_is_refused_with_its_place():
    saved([1, np.nan], "bad.npy")
    for flags in (
        ["convolve", saved([1.0]), "bad.npy"],
        ["convolve", "bad.npy", "in.npy"],
        ["filter", "bad.npy", "--gaussian", 1],
    ):
        assert "'bad.npy' holds NaN at index 1" in refusal(*flags, "-o", "out.npy")


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_a_rate_makes_an_array_a_series(turn):
    channels = np.c_[np.sin(2 * np.pi * 440 / 48000 * np.arange(48000)), np.zeros(48000)]
    result = turn(result_of("filter", saved(turn(channels)), "--rate", 48000, "--highpass", 2000))
    assert np.abs(result[1000:-1000]).max(axis=0) == pytest.approx([0.22**4, 0], rel=1e-2, abs=1e-9)
