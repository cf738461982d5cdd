"""The catalogue through the command, judged by NumPy and by each format's published formula."""

from pathlib import Path

import numpy as np
import pytest
from conftest import SAMPLE_DATA, system_file
from PIL import Image
from support import argand, pixels, refusal, report, saved, unpacked

FLT_MAX = np.finfo(np.float32).max


@pytest.fixture
def jacksboro():
    return np.load(system_file(f"{SAMPLE_DATA}/jacksboro_fault_dem.npz", "python-matplotlib-data"))[
        "elevation"
    ]


def packed(values, *flags):
    return report("pack", saved(values), "-o", "packed.png", *flags)


def codes(bits=24):
    red, green, blue = np.moveaxis(pixels("packed.png")[..., :3].astype(np.int64), -1, 0)
    return (red << 16 | green << 8 | blue) >> (24 - bits)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_e5m10_is_numpys_half(dtype):
    halves = np.arange(0x7BFF, dtype=np.uint16).view(np.float16).astype(np.float64)
    ties = ((halves[:-1] + halves[1:]) / 2).astype(dtype)
    values = np.stack(
        [ties, -np.nextafter(ties, dtype(0)), np.nextafter(ties, dtype(1e9)), -halves[1:].astype(dtype)]
    )
    packed(values, "--format", "float:e5m10")
    assert np.array_equal(codes(16), values.astype(np.float16).view(np.uint16))
    assert np.array_equal(unpacked("packed.png"), values.astype(np.float16))


@pytest.mark.parametrize("bits", [16, 24])
@pytest.mark.parametrize("given", [None, (-2000, 3000.5)])
def test_linear_formats_follow_their_formula(elevations, bits, given):
    heights = np.load(elevations)["topo"]
    flags = [f"--range={given[0]},{given[1]}"] if given else []
    found = packed(heights, "--format", f"linear{bits}", *flags)
    low, high = given or (float(heights.min()), float(heights.max()))
    assert found["range"] == [low, high]
    assert np.array_equal(codes(bits), np.round((heights.astype(float) - low) / (high - low) * (2**bits - 1)))
    error = np.abs(unpacked("packed.png") - heights).max()
    assert found["largest_error"] == error <= (high - low) / (2**bits - 1) / 2 * (1 + 1e-6)


@pytest.mark.parametrize(
    ("name", "formula", "worst"),
    [
        ("terrain-rgb", lambda code: -10000 + 0.1 * code, 0.05),
        ("terrarium", lambda code: code / 256 - 32768, 1 / 512),
    ],
)
def test_terrain_tiles_are_what_a_map_expects(jacksboro, name, formula, worst):
    heights = jacksboro / 0.3048
    assert worst * 0.9 < packed(heights, "--format", name)["largest_error"] <= worst
    assert pixels("packed.png").shape == (*heights.shape, 3)
    assert np.abs(formula(codes()) - heights).max() <= worst + 1e-9

    Image.fromarray(pixels("packed.png")).save("tile.png")
    assert np.allclose(unpacked("tile.png", "--format", name), formula(codes()), rtol=0, atol=1e-9)
    assert unpacked("tile.png", "--format", name, "--precision", "f32").dtype == np.float32


def test_a_tile_with_a_palette_and_a_transparent_colour():
    tile = Image.fromarray(np.array([[0, 1, 2]], np.uint8), "P")
    tile.putpalette([1, 134, 160, 2, 224, 73, 9, 9, 9])
    tile.save("tile.png", transparency=2)
    assert np.array_equal(
        unpacked("tile.png", "--format", "terrain-rgb"), [[0, 8848.9, np.nan]], equal_nan=True
    )


def test_a_foreign_linear_tile_needs_its_range():
    Image.new("RGB", (1, 1), (255, 255, 0)).save("tile.png")
    flags = ["unpack", "tile.png", "-o", "out.npy", "--format", "linear16"]
    assert "--range" in refusal(*flags)
    assert unpacked("tile.png", "--format", "linear16", "--range", "-5,7").tolist() == [[7]]
    Image.new("RGB", (1, 1), (1, 134, 160)).save("tile.png")
    assert "blue" in refusal(*flags, "--range", "0,1")


def test_the_range_travels_exactly():
    values = np.array([0.1, 1 / 3])
    packed(values, "--format", "linear24")
    with Image.open("packed.png") as picture:
        assert picture.info == {
            "argand:pack": f"version=1 format=linear24 range=0.1,{1 / 3} shape=2 type=real"
        }
    assert np.array_equal(unpacked("packed.png"), values)
    assert "over the range" in refusal("unpack", "packed.png", "-o", "out.npy", "--range", "0,1")


@pytest.mark.parametrize(
    ("flag", "limit", "name"),
    [
        ("--max-error", 0.03, "linear16"),
        ("--max-error", 0.01, "linear24"),
        ("--max-relative-error", 1e-4, "linear16"),
        ("--max-relative-error", 1e-6, "linear24"),
    ],
)
def test_auto_keeps_its_promise(jacksboro, flag, limit, name):
    heights = jacksboro / 0.3048
    assert packed(heights, "--format", "auto", flag, limit)["format"] == name
    scale = heights if flag == "--max-relative-error" else 1
    assert (np.abs(unpacked("packed.png") - heights) / scale).max() <= limit


def test_a_named_format_is_held_to_the_limit():
    flags = ["pack", saved([0.123]), "-o", "packed.png", "--format", "terrain-rgb", "--max-error"]
    assert "an error of 0.023" in refusal(*flags, 0.02)
    assert report(*flags, 0.03)["largest_error"] == pytest.approx(0.023)


@pytest.mark.parametrize("name", ["ieee32", "float24", "linear16", "terrain-rgb", "terrarium", "auto"])
@pytest.mark.parametrize(
    ("marker", "typed"), [(FLT_MAX, "3.4028235e38"), (-FLT_MAX, "-3.40282e+38"), (-9999.9, "-9999.9")]
)
def test_no_data_comes_back_as_nan(name, marker, typed):
    found = packed(
        np.float32([[10, marker], [np.nan, 20]]), "--format", name, "--nodata", typed, "--max-error", 0
    )
    assert found["no_data"] == 2
    assert np.array_equal(unpacked("packed.png"), [[10, np.nan], [np.nan, 20]], equal_nan=True)
    if name in ("linear16", "terrain-rgb", "terrarium"):
        assert pixels("packed.png")[..., 3].tolist() == [[255, 0], [0, 255]]


def test_a_marker_that_was_not_named_or_not_found_is_pointed_out():
    flags = ["pack", saved(np.float32([1, 2, FLT_MAX])), "-o", "packed.png", "--format"]
    assert "--nodata=3.4028235e+38" in refusal(*flags, "linear16")
    assert "--nodata" in refusal(*flags, "terrain-rgb")
    assert "no value is" in argand(*flags, "ieee32", "--nodata", 5).stderr


def test_a_trench_is_refused_or_clamped_and_never_wrapped():
    flags = ["pack", saved([0, -10994, -10500]), "-o", "packed.png", "--format", "terrain-rgb"]
    assert "2 values, from -10994 to -10500" in refusal(*flags)
    assert report(*flags, "--clamp")["largest_error"] == 994
    assert unpacked("packed.png").tolist() == [0, -10000, -10000]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--format", "auto"], "--max-error"),
        (["--format", "auto", "--max-error", "1", "--range", "0,1"], "measures the range"),
        (["--max-error", "-1"], "0 or more"),
        (["--range", "0,1"], "only linear16, linear24 and rgbm"),
        (["--format", "linear16", "--range", "5"], "two numbers"),
        (["--format", "linear16", "--range", "5,1"], "cannot span"),
        (["--format", "float:e9m6"], "from 2 to 8"),
        (["--column", "1"], "for tables"),
    ],
)
def test_wrong_usage(flags, words):
    assert words in refusal("pack", saved([1.0]), "-o", "packed.png", *flags, status=2)


def test_the_manual_states_what_the_command_does():
    manual = (Path(__file__).parents[2] / "docs/guide/packing.md").read_text(encoding="utf-8")
    assert argand("formats").stdout in manual
    half = next(entry for entry in report("formats")["formats"] if entry["format"] == "float:e5m10")
    limits = np.finfo(np.float16)
    assert (half["range"], half["max_relative_error"]) == ([limits.min, limits.max], limits.eps / 2)


def test_bits_of_even_steps():
    assert argand("bits", "8848.9", "nan", "--format", "terrain-rgb").stdout == (
        "8848.9 as terrain-rgb\n"
        "  code      188489 steps of 0.1 above -10000\n"
        "  bytes     R 2, G 224, B 73\n"
        "  decoded   8848.9 (exact)\n\n"
        "nan as terrain-rgb\n"
        "  code      none: no data is transparent\n"
        "  bytes     R 0, G 0, B 0, A 0\n"
        "  decoded   nan\n"
    )


def test_shader_names_its_functions_and_its_range():
    result = argand("shader", "linear16")
    assert "holds 0 to 1" in result.stdout and "--range" in result.stderr
    found = report("shader", "float:e5m10", "--target", "js")
    assert f"function {found['stem']}_sample(" in found["source"]
    assert "glsl-es100" in refusal("shader", "ieee32", "--target", "metal", status=2)
    assert "no format" in refusal("shader", "ieee32* x", status=2)
    assert "cannot read" in refusal("shader", "ieee32*/ x")
