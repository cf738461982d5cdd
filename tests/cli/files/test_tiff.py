"""TIFF files from two independent writers: tifffile, and libtiff through Pillow."""

import struct
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image
from support import argand, noise, random_samples, refusal, unpacked

GEOTIFF = (34735, "H", 4, (1, 1, 0, 0))


def read(source="in.tif"):
    argand("pack", source, "-o", "packed.png")
    return unpacked("packed.png")


def refused():
    return refusal("pack", "in.tif", "-o", "packed.png")


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "c8", "i1", "i2", "i4", "u4"])
@pytest.mark.parametrize(
    "options",
    [{}, {"byteorder": ">"}, {"bigtiff": True, "rowsperstrip": 5}, {"tile": (16, 32), "compression": "zlib"}],
)
def test_measurements_are_read_as_stored(dtype, options):
    values = np.round(noise((37, 41), np.complex64 if dtype == "c8" else np.float32) * 800) / 8
    values = (np.abs(values) if dtype == "u4" else values).astype(dtype)
    tifffile.imwrite("in.tif", values, **options)
    assert np.array_equal(read(), values)


@pytest.mark.parametrize("compression", ["tiff_lzw", "tiff_adobe_deflate", "packbits"])
@pytest.mark.parametrize("predictor", [1, 3])
def test_compression_and_the_floating_point_predictor(compression, predictor):
    values = noise((37, 41))
    tags = {} if compression == "packbits" else {317: predictor}
    Image.fromarray(values).save("in.tif", compression=compression, tiffinfo=tags)
    assert np.array_equal(read(), values)


@pytest.mark.parametrize("tile", [None, (16, 16)])
def test_channels_together_or_in_planes(tile):
    values = noise((20, 35, 3))
    tifffile.imwrite("in.tif", values, photometric="rgb", tile=tile)
    assert np.array_equal(read(), values)
    tifffile.imwrite(
        "in.tif", np.moveaxis(values, 2, 0), photometric="minisblack", planarconfig="separate", tile=tile
    )
    assert np.array_equal(read(), values)


def test_pages_are_stacked_and_overviews_passed_over():
    values = noise((2, 8, 6))
    with tifffile.TiffWriter("in.tif") as file:
        for page in values:
            file.write(page)
            file.write(page[::2, ::2], subfiletype=1)
    assert np.array_equal(read(), values)
    tifffile.imwrite("in.tif", values[0, :3], append=True)
    assert "page 3 differs" in refused()


def test_the_orientation_is_applied():
    values = noise((4, 6))
    tifffile.imwrite("in.tif", values, extratags=[(274, "H", 1, 6)])
    assert np.array_equal(read(), np.rot90(values, -1))


@pytest.mark.parametrize(
    ("dtype", "marker", "text"),
    [
        ("f4", np.finfo("f4").max, "3.4028234663852886e+38"),
        ("f4", np.nan, "nan"),
        ("i2", -32768, "-32768"),
        ("u2", 65535, "65535"),
    ],
)
def test_the_no_data_tag_is_honoured(dtype, marker, text):
    tifffile.imwrite("in.tif", np.array([[500, marker]], dtype), extratags=[(42113, "s", 0, text)])
    argand("pack", "in.tif", "-o", "packed.png", "--format", "terrain-rgb")
    assert np.array_equal(unpacked("packed.png"), [[500, np.nan]], equal_nan=True)
    if text != "nan":
        assert "no-data marker" in refusal("fft", "in.tif", "-o", "out.npy")


def test_unsigned_samples_are_a_picture_unless_they_are_a_map():
    samples = random_samples((4, 6), 16)
    tifffile.imwrite("in.tif", samples)
    assert "divided by 65535" in argand("pack", "in.tif", "-o", "packed.png").stderr
    assert np.array_equal(read(), np.float32(samples / 65535))
    tifffile.imwrite("in.tif", samples, extratags=[GEOTIFF])
    assert np.array_equal(read(), samples)


@pytest.mark.parametrize("compression", [None, "zlib"])
def test_a_file_that_is_cut_off_is_refused(compression):
    tifffile.imwrite("whole.tif", noise((40, 40)), compression=compression)
    content = Path("whole.tif").read_bytes()
    for length in (4, 9, 100, len(content) // 2, len(content) - 1):
        Path("in.tif").write_bytes(content[:length])
        assert "cut off" in refused()


def overwrite_tag(name, value):
    with tifffile.TiffFile("in.tif") as file:
        tag = file.pages[0].tags[name]
    with Path("in.tif").open("r+b") as file:
        file.seek(tag.valueoffset)
        file.write(struct.pack("<I", value))


@pytest.mark.parametrize(
    ("tag", "value", "words"),
    [
        ("ImageWidth", 2**30, "cut off"),
        ("BitsPerSample", 24, "24 bits"),
        ("Compression", 34712, "compression"),
        ("PhotometricInterpretation", 5, "neither grey nor RGB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(tag, value, words):
    tifffile.imwrite("in.tif", noise((4, 6)))
    overwrite_tag(tag, value)
    assert words in refused()


def test_damaged_compressed_data_is_refused():
    tifffile.imwrite("in.tif", noise((40, 40)), compression="zlib")
    overwrite_tag("ImageWidth", 41)
    assert "damaged" in refused()


@pytest.mark.parametrize(
    ("mode", "compression"),
    [("P", "tiff_lzw"), ("1", "group4"), ("1", None), ("CMYK", None), ("YCbCr", "jpeg")],
)
def test_coded_colours(mode, compression):
    Image.fromarray(random_samples((24, 40, 3))).convert(mode).save("in.tif", compression=compression)
    with Image.open("in.tif") as picture:
        expected = np.asarray(picture.convert("L" if mode == "1" else "RGB"))
    assert np.abs(read() * 255 - expected).max() < (1.1 if mode == "YCbCr" else 0.001)
