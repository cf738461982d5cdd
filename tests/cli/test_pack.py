from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import argand, noise, pixels, refusal, report, saved, unpacked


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
