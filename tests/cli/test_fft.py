import io
from pathlib import Path

import numpy as np
import pytest
import scipy.fft
from PIL import Image
from scipy.io import wavfile
from support import (
    argand,
    as_read,
    fft,
    noise,
    pixels,
    png_file,
    random_samples,
    refusal,
    relative_error,
    report,
    saved,
)

KINDS = ["complex", "real", *(f"{family}{number}" for family in ("dct", "dst") for number in range(1, 5))]


def scipy_transform(values, kind, inverse, **options):
    if kind in ("dst2", "dst3") and options["norm"] == "ortho":
        # SciPy 1.10 scales the wrong element of these. A sine transform is a cosine transform with one side
        # reversed and every other sign of the other side changed.
        axes, lengths = options["axes"], options["s"]
        for axis, length in zip(axes, lengths, strict=True):
            lines = np.moveaxis(values, axis, -1).astype(np.longdouble)[..., :length]
            lines = np.pad(lines, [(0, 0)] * (lines.ndim - 1) + [(0, length - lines.shape[-1])])
            matrix = scipy.fft.dct(np.diag(np.longdouble(-1) ** np.arange(length)), 2, norm="ortho")[:, ::-1]
            values = np.moveaxis(lines @ (matrix if (kind == "dst2") != inverse else matrix.T), -1, axis)
        return values
    name = {"complex": "fft", "real": "rfft"}.get(kind, kind[:3])
    if kind[-1].isdigit():
        options["type"] = int(kind[-1])
    return getattr(scipy.fft, f"{'i' if inverse else ''}{name}n")(
        values.astype(np.result_type(values, np.longdouble)), **options
    )


@pytest.mark.parametrize("norm", ["backward", "ortho", "forward"])
@pytest.mark.parametrize("inverse", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_agrees_with_scipy_and_verify_tells_the_true_error(kind, inverse, norm):
    is_complex = kind == "complex" or (kind == "real" and inverse)
    flags = ["--kind", kind, "--norm", norm, "--axes", "-1,0", *(["--inverse"] if inverse else [])]
    for real, complex_, lengths in [(np.float32, np.complex64, (9, 8)), (np.float64, np.complex128, (10, 7))]:
        values = noise((6, 3, 11), complex_ if is_complex else real)
        found = report("fft", saved(values), "-o", "out.npy", "--verify", "--shape", str(lengths), *flags)
        result = np.load("out.npy")
        expected = scipy_transform(values, kind, inverse, norm=norm, axes=(-1, 0), s=lengths)
        assert result.real.dtype == real
        assert np.iscomplexobj(result) == np.iscomplexobj(expected)
        assert relative_error(result, expected) < 4 * np.finfo(real).eps
        assert found["relative_error"] == pytest.approx(relative_error(result, expected), rel=0.02, abs=0)
        assert found["largest_error"] == pytest.approx(
            float(np.abs(result - expected).max()), rel=0.02, abs=0
        )


def test_the_orthonormal_dst2_of_an_impulse():
    result = fft(saved([1.0, 0, 0, 0]), "--kind", "dst2", "--norm", "ortho")
    assert result == pytest.approx([0.270598, 0.5, 0.653281, 0.5], abs=1e-6)


def test_the_inverse_real_transform_has_an_even_length_unless_told():
    bins = noise((4, 5), np.complex128)
    assert relative_error(fft(saved(bins), "--kind", "real", "--inverse"), np.fft.irfftn(bins)) < 1e-15
    assert "--shape" in refusal("fft", saved([1j]), "--kind", "real", "--inverse", status=2)
    assert fft(saved([3 + 1j]), "--kind", "real", "--inverse", "--shape", 1) == [3]


def test_cropping_comes_before_the_transform():
    assert argand("fft", saved(np.arange(8)), "--kind", "real", "--shape", 4).stdout.startswith(
        "real,imag\n6,"
    )
    assert np.array_equal(fft("in.npy", "--kind", "real", "--shape", 4), [6, -2 + 2j, -2])


@pytest.mark.parametrize(
    ("stored", "flags", "computed"),
    [
        ("i2", [], "c8"),
        ("i8", [], "c16"),
        ("c8", [], "c8"),
        ("f8", ["--precision", "f32"], "c8"),
        ("f4", ["--precision", "f64"], "c16"),
    ],
)
def test_precision_follows_the_input(stored, flags, computed):
    assert fft(saved(np.ones(4, stored)), *flags).dtype == computed


def test_one_axis_is_printed_with_every_digit():
    result = fft(saved(noise(5000)))
    printed = argand("fft", "in.npy", "--verify")
    table = np.loadtxt(io.StringIO(printed.stdout), delimiter=",", skiprows=1, dtype=np.float32)
    assert np.array_equal(table[:, 0] + 1j * table[:, 1], result)
    assert "relative L2 error" in printed.stderr
    argand("fft", "in.npy", "-o", "out.csv")
    assert Path("out.csv").read_text() == printed.stdout
    found = report("fft", "in.npy")
    assert np.array_equal(np.array(found["real"]) + 1j * np.array(found["imag"]), result)
    assert argand("fft", saved([1.0, 1.0]), "--kind", "dct1").stdout == "value\n2\n0\n"


def test_more_axes_need_a_file_or_verify():
    assert "-o" in refusal("fft", saved(noise((4, 4))), status=2)
    assert "in f64 on cpu" in argand("fft", "in.npy", "--verify").stdout


def test_the_result_does_not_depend_on_the_threads():
    source = saved(noise((512, 512)))
    assert np.array_equal(fft(source, "--threads", 1), fft(source, "--threads", 3))


@pytest.mark.parametrize("kind", ["complex", "real", "dct2"])
@pytest.mark.parametrize("shape", [(9, 14), (9, 14, 2), (9, 14, 3), (9, 14, 4)])
def test_a_picture_comes_back_exactly(shape, kind):
    Image.fromarray(random_samples(shape)).save("in.png")
    argand("fft", "in.png", "--kind", kind, "-o", "spectrum.npy")
    assert not argand("fft", "spectrum.npy", "--kind", kind, "--inverse", "-o", "back.png").stderr
    assert np.array_equal(pixels("back.png"), pixels("in.png"))


def test_a_picture_of_16_bits_comes_back_exactly():
    samples = random_samples((9, 14, 3), 16)
    Path("in.png").write_bytes(png_file(samples, 16, 2))
    argand("fft", "in.png", "-o", "spectrum.npy")
    argand("fft", "spectrum.npy", "--inverse", "-o", "back.png", "--bit-depth", 16)
    assert np.allclose(as_read("back.png") * 65535, samples, rtol=0, atol=1e-6)


def test_stereo_comes_back_exactly():
    samples = random_samples((1001, 2), 16).astype(np.int16)
    samples[0] = -32768, 32767
    wavfile.write("in.wav", 44100, samples)
    assert relative_error(fft("in.wav"), np.fft.fft(samples / 32768, axis=0)) < 5e-7
    assert "--rate" in argand("fft", "out.npy", "--inverse", "-o", "back.wav").stderr
    assert not argand("fft", "out.npy", "--inverse", "-o", "back.wav", "--rate", 44100).stderr
    rate, back = wavfile.read("back.wav")
    assert rate == 44100
    assert np.array_equal(back, samples)
    argand("fft", "in.wav", "--kind", "dct4", "--norm", "ortho", "-o", "cosines.wav")
    assert wavfile.read("cosines.wav")[0] == 44100


def test_a_result_that_is_not_finite_is_noted():
    assert "NaN" in argand("fft", saved([1, np.nan, 3]), "-o", "out.npy").stderr
    assert report("fft", "in.npy", "--verify")["relative_error"] is None


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--kind", "dct5"], "dct4"),
        (["--kind", "real"], "the input is complex"),
        (["--norm", "none"], "ortho"),
        (["--axes", "2"], "no axis 2"),
        (["--axes", "0,-2"], "twice"),
        (["--axes", ""], "--axes"),
        (["--shape", "4"], "one length for each"),
        (["--shape", "4,0"], "1 or more"),
        (["--shape", "4x4"], "','"),
        (["--shape", "9999999999,9999999999"], "2^54"),
        (["--precision", "f16"], "f64"),
        (["--threads", "-1"], "--threads"),
        (["--bit-depth", "16"], "only pictures and sound"),
    ],
)
def test_wrong_usage_names_the_cause(flags, words):
    assert words in refusal("fft", saved(noise((4, 4), np.complex64)), "-o", "out.npy", *flags, status=2)


def test_a_shape_past_the_memory_is_refused():
    assert "GiB" in refusal("fft", saved(noise(4)), "--shape", 2**50, "-o", "out.npy")


def test_a_named_device_works_in_the_precision_asked_or_refuses(on_device):
    source = saved(noise(16, np.float64))
    if on_device["ARGAND_DEVICE"] == "cpu":
        assert report("fft", source, env=on_device)["precision"] == "f64"
    else:
        assert "f64" in refusal("fft", source, "-o", "out.npy", env=on_device)
    assert report("fft", source, "--precision", "f32", env=on_device)["device"] == on_device["ARGAND_DEVICE"]
    assert report("fft", source, "--device", "auto", env=on_device)["device"] == "cpu"
