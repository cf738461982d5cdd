from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import argand, as_read, noise, pixels, refusal, report, run, saved, unpacked


def labelled(picture, label):
    text = PngImagePlugin.PngInfo()
    text.add_text("argand:pack", label)
    picture.save("labelled.png", pnginfo=text)
    return "labelled.png"


@pytest.mark.parametrize("dtype", [np.float32, np.complex64])
@pytest.mark.parametrize("shape", [(), (1,), (5001,), (7, 9), (3, 4, 5)])
def test_ieee32_keeps_every_bit_and_the_shape(shape, dtype):
    content = np.random.default_rng(3).bytes(int(np.prod(shape)) * np.dtype(dtype).itemsize)
    values = np.frombuffer(content, dtype).reshape(shape)
    assert report("pack", saved(values), "-o", "packed.png")["largest_error"] == 0
    assert pixels("packed.png").tobytes().startswith(content)
    back = unpacked("packed.png")
    assert (back.shape, back.dtype, back.tobytes()) == (shape, dtype, content)


def test_the_file_is_plain_bytes_and_a_label():
    argand("pack", saved([[0, 123.456, -123.456]]), "-o", "packed.png", "--format", "float24")
    with Image.open("packed.png") as picture:
        assert picture.info == {"argand:pack": "version=1 format=float24 shape=1,3 type=real"}
    assert pixels("packed.png").tolist() == [[[0, 0, 0], [69, 237, 211], [197, 237, 211]]]


def test_a_texel_with_alpha_0_keeps_its_other_bytes():
    values = np.frombuffer(bytes([1, 2, 3, 0]), np.float32)
    argand("pack", saved(values), "-o", "packed.png")
    assert pixels("packed.png").tolist() == [[[1, 2, 3, 0]]]
    assert unpacked("packed.png").tobytes() == values.tobytes()


def test_real_elevations_in_float24(elevations):
    feet = np.load(elevations)["topo"] / np.float64(0.3048)
    found = report("pack", saved(feet), "-o", "packed.png", "--format", "float24")
    errors = np.abs(unpacked("packed.png") - feet.astype(np.float64))
    assert found["largest_error"] == errors.max() > 0
    assert np.all(errors <= np.abs(feet) * 2.0**-17)


def test_values_out_of_range_are_refused_or_clamped():
    flags = ["pack", saved([1, 1e20, -1e30, np.inf, np.nan]), "-o", "packed.png", "--format", "float24"]
    assert "2 values, from -1e+30 to 1e+20" in refusal(*flags)
    assert report(*flags, "--clamp")["clamped"] == 2
    largest = 2.0**64 - 2.0**47
    assert np.array_equal(unpacked("packed.png"), [1, largest, -largest, np.inf, np.nan], equal_nan=True)


def test_jpeg_is_refused():
    assert "JPEG is lossy" in refusal("pack", saved([1.0]), "-o", "packed.jpg", status=2)


def test_another_programs_picture_needs_its_format():
    values = noise((5, 6))
    Image.fromarray(values.view(np.uint8).reshape(5, 6, 4)).save("tile.png")
    assert "--format" in refusal("unpack", "tile.png", "-o", "out.npy")
    assert np.array_equal(unpacked("tile.png", "--format", "ieee32"), values)
    Image.new("L", (2, 1), 64).save("grey.png")
    assert unpacked("grey.png", "--format", "float24").tolist() == [[2 * (1 + 0x4040 / 65536)] * 2]
    Path("text.png").write_text("text")
    assert "not a PNG" in refusal("unpack", "text.png", "-o", "out.npy")


@pytest.mark.parametrize(
    ("mode", "label", "words"),
    [
        ("RGBA", "version=2 format=ieee32 shape=2,3 type=real", "newer argand"),
        ("RGBA", "version=1 format=ieee32 shape=4,6 type=real", "resized"),
        ("RGBA", "version=1 format=ieee32 shape=99999999,99999999 type=real", "resized"),
        ("RGBA", "version=1 format=ieee32 shape=0,3 type=real", "damaged"),
        ("RGBA", "version=1 format=float24 shape=2,3 type=real", "packed as float24, not ieee32"),
        ("RGBA", "version=1 format=linear16 shape=2,3 type=real", "no range"),
        ("RGBA", "", "damaged"),
        ("RGB", "version=1 format=ieee32 shape=2,3 type=real", "no alpha"),
        ("I;16", "version=1 format=ieee32 shape=2,3 type=real", "16 bits"),
    ],
)
def test_a_picture_that_disagrees_with_its_label_is_refused(mode, label, words):
    source = labelled(Image.new(mode, (3, 2)), label)
    assert words in refusal("unpack", source, "-o", "out.npy", "--format", "ieee32")


def test_bits_shows_the_fields():
    assert argand("bits", "123.456").stdout == (
        "123.456 as ieee32\n"
        "  sign      0                        +\n"
        "  exponent  10000101                 2^(133 - 127) = 2^6\n"
        "  mantissa  11101101110100101111001  1 + 7793017 / 2^23\n"
        "  bytes     R 121, G 233, B 246, A 66\n"
        "  decoded   123.45600128173828 (off by 1.3e-06)\n"
    )


def test_bits_takes_negative_and_special_values():
    values = report("bits", "-123.456", "\u22120", "2147483647", "nan", "1e-20", "--format", "float24")[
        "values"
    ]
    assert [value["bytes"] for value in values] == [
        [197, 237, 211],
        [128, 0, 0],
        [94, 0, 0],
        [127, 128, 0],
        [0, 11, 206],
    ]
    assert [values[0][field] for field in ("sign", "exponent", "mantissa")] == [1, 69, 237 * 256 + 211]
    assert "decoded   -inf" in argand("bits", "--", "-inf").stdout
    assert "out of range" in refusal("bits", "1e20", "--format", "float24")
    assert "'1,5' is not a number" in refusal("bits", "1", "1,5", status=2)


def packed(values, *flags):
    argand("pack", saved(values), "-o", "p.png", "--format", *flags)
    return pixels("p.png")


@pytest.mark.parametrize(
    ("name", "weights"),
    [  # What the engines' own shaders multiply a sampled texel by.
        ("three-depth", [255 / 256, 255 / 256**2, 255 / 256**3, 1 / 256**3]),
        ("three-depth-r166", [255 / 256**4, 255 / 256**3, 255 / 256**2, 255 / 256]),
        ("unity-depth", [1, 1 / 255, 1 / 255**2, 1 / 255**3]),
    ],
)
def test_depths_are_what_the_engines_read(name, weights):
    depths = np.append(np.random.default_rng(1).uniform(0, 1, 997), [0, 0.5, 1]).reshape(20, 50)
    theirs = packed(depths, name) / 255 @ weights
    assert np.abs(theirs - depths).max() <= 2**-32 * 1.0001
    assert np.allclose(unpacked("p.png"), theirs, rtol=1e-14, atol=0)
    assert "cannot mark missing data" in refusal("pack", saved([np.nan]), "-o", "q.png", "--format", name)


def hdr_colours():
    random = np.random.default_rng(1)
    return random.uniform(0, 1, (20, 50, 3)) * 2.0 ** random.integers(-8, 15, (20, 50, 1))


def test_rgbe_has_the_bytes_of_a_radiance_file():
    colours = hdr_colours()
    texels = packed(colours, "rgbe")
    Path("p.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20 +X 50\n" + texels.tobytes())
    assert np.allclose(as_read("p.hdr"), unpacked("p.png"), rtol=0, atol=1e-9)
    assert (np.abs(unpacked("p.png") - colours).max(-1) <= colours.max(-1) / 255).all()


def test_rgb9e5_follows_the_formulas_of_opengl():
    colours = hdr_colours()
    exponents = np.maximum(-16, np.floor(np.log2(colours.max(-1)))) + 16
    exponents += np.floor(colours.max(-1) / 2 ** (exponents - 24) + 0.5) == 512
    mantissas = np.floor(colours / 2 ** (exponents[..., None] - 24) + 0.5)
    words = mantissas @ [1, 2**9, 2**18] + exponents * 2**27
    assert np.array_equal(packed(colours, "rgb9e5").copy().view("<u4")[..., 0], words)
    assert np.array_equal(unpacked("p.png"), mantissas * 2 ** (exponents[..., None] - 24))


def test_rgbm_is_a_colour_times_its_alpha_and_the_range():
    colours = np.random.default_rng(1).uniform(0, 9, (20, 50, 3))
    texels = packed(colours, "rgbm") / 255
    theirs = texels[..., :3] * texels[..., 3:] * colours.max()
    assert np.allclose(unpacked("p.png"), theirs) and np.abs(theirs - colours).max() < 9 / 509
    assert report("info", "p.png")["packed"] == {
        "format": "rgbm",
        "range": [0, colours.max()],
        "shape": [20, 50, 3],
        "complex": False,
    }


@pytest.mark.parametrize("values", [np.ones((2, 3, 4)), np.ones((2, 6)), np.ones((2, 3), complex)])
def test_a_colour_format_takes_only_colours(values):
    assert "last axis must be 3 real numbers" in refusal(
        "pack", saved(values), "-o", "p.png", "--format", "rgbe"
    )


def test_bits_shows_a_colour():
    assert report("bits", "1,0.5,0.25", "--format", "rgbe")["values"][0]["bytes"] == [128, 64, 32, 129]
    assert "a colour such as" in refusal("bits", "1", "--format", "rgbe", status=2)


def test_the_shader_of_a_picture_knows_its_range_and_its_channels():
    note = argand(
        "pack", saved(np.arange(24.0).reshape(2, 4, 3)), "-o", "p.png", "--format", "linear16"
    ).stderr
    assert "argand shader p.png" in note
    found = report("shader", "p.png", "--name", "wind")
    assert (found["format"], found["range"], found["stem"]) == ("linear16", [0, 23], "wind")
    assert "vec3 wind_sample(" in found["source"] and "linear16_" not in found["source"]
    packed(np.ones((2, 2, 5)), "ieee32")
    assert "_sample" not in report("shader", "p.png")["source"]
    Image.new("RGB", (2, 2)).save("plain.png")
    assert "does not say how it was packed" in refusal("shader", "plain.png")


@pytest.mark.parametrize("name", ["2d", "a b", "a__b", "a_", "gl", "x(){}", "@id@", "é"])
def test_a_name_must_be_one_in_every_language(name):
    assert "cannot start a function's name" in run("shader", "rgbe", "--name", name).stderr
