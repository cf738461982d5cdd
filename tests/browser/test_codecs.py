"""What `argand shader` prints, in Chromium, against `argand pack` and `argand unpack`.

Floats enter and leave the shaders in float textures, so each direction is judged by itself.
"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import map_coordinates
from support import argand, report, saved, unpacked

SIDE = 256
TINY = np.finfo(np.float32).tiny

FLOATS = ["ieee32", "float24", "float:e2m13", "float:e5m10", "float:e8m7", "float:e2m21", "float:e8m15"]
LINEAR = ["linear16 --range=0,1", "linear24 --range=-415.3,8848.9", "linear24 --range=1000.1,1013.25"]
FORMATS = [*FLOATS, *LINEAR, "terrain-rgb", "terrarium"]


def pack(values, flags):
    argand("pack", saved(values), "-o", "packed.png", "--clamp", "--format", *flags.split())
    with Image.open("packed.png") as picture:
        return np.asarray(picture.convert("RGBA"))


def unpack(texels, flags, precision):
    Image.fromarray(texels).save("tile.png")
    return unpacked("tile.png", "--precision", precision, "--format", *flags.split())


def sample(flags, dtype):
    """The format's values, its ties and their neighbours, every exponent, and the special values."""
    random = np.random.default_rng(1)
    patterns = random.integers(0, 1 << 32, (SIDE // 8, SIDE), np.uint32)
    texels = patterns[..., None].view(np.uint8).copy()
    bits = {entry["format"]: entry["bits"] for entry in report("formats")["formats"]}
    is_short = bits[flags.split()[0]] == 16
    if is_short:
        texels[..., 2] = 0
    partners = texels.copy()
    partners[..., 0 if flags == "ieee32" else 1 if is_short else 2] ^= 1
    with np.errstate(invalid="ignore", over="ignore"):
        own = unpack(texels, flags, "f64")
        ties = ((own + unpack(partners, flags, "f64")) / 2).astype(dtype)
        edges = np.resize(
            [0, -0.0, np.inf, -np.inf, np.nan, TINY, 3.4028234e38, 0.05, 0.25, 0.35, -0.45], own.shape
        )
        near_zero = random.uniform(-2, 2, own.shape)
        beside = [np.nextafter(ties, dtype(np.inf)), np.nextafter(ties, dtype(-np.inf))]
        parts = [own, ties, *beside, patterns.view(np.float32), edges, near_zero, near_zero * 9000]
        return np.concatenate(parts, dtype=dtype)


def assert_same(result, expected, excused=False):
    """To the bit, save that one NaN is as good as another."""
    same = (result == expected) & (np.signbit(result) == np.signbit(expected)) | np.isnan(result) & np.isnan(
        expected
    )
    wrong = ~(same | excused)
    assert not wrong.any(), f"{wrong.sum()} differ: {result[wrong][:5]} for {expected[wrong][:5]}"


def draw(browser, version, flags, expression, source, size, output, output_size=None):
    """Runs an expression of `texel`, `texels` and `place`, in which $ stands for the format's stem."""
    found = report("shader", *flags.split(), "--target", "glsl-es100" if version == 1 else "glsl-es300")
    header, inputs, color, fetch = {
        1: ("", "varying vec2 place;", "gl_FragColor", "texture2D"),
        2: ("#version 300 es\n", "in vec2 place; out vec4 color;", "color", "texture"),
    }[version]
    fragment = (
        f"{header}{found['source']}{inputs} uniform highp sampler2D texels;\n"
        f"void main() {{ vec4 texel = {fetch}(texels, place);\n"
        f"{color} = {expression.replace('$', found['stem'])}; }}"
    )
    rows, columns = output_size or size
    pictures = (
        {"name": source, "height": size[0], "width": size[1]},
        {"name": output, "height": rows, "width": columns},
    )
    browser.call("webgl.js", "draw", version, fragment, *pictures)
    return np.fromfile(output, np.float32 if output.endswith(".f32") else np.uint8).reshape(rows, columns, 4)


def is_subnormal(values):
    return (np.abs(values) < TINY) & (values != 0)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("flags", FORMATS)
def test_webgl_agrees_with_the_cpu(browser, flags, version):
    values = sample(flags, np.float32)
    texels = pack(values, flags)
    expected = unpack(texels, flags, "f32")
    low, high = report("shader", *flags.split())["range"]

    # The PNG file itself, as a page would load it.
    decoded = draw(browser, version, flags, "vec4($_decode(texel))", "packed.png", values.shape, "out.f32")[
        ..., 0
    ]
    excused = is_subnormal(expected) & (decoded == 0) & (version == 1)
    if flags in LINEAR:
        excused |= np.abs(decoded - expected) <= np.spacing(np.float32(high))
    assert_same(decoded, expected, excused)

    np.repeat(values, 4).tofile("in.f32")
    encoded = draw(browser, version, flags, "$_encode(texel.r)", "in.f32", values.shape, "out.u8")
    stored = unpack(encoded, flags, "f64")
    excused = is_subnormal(values) & (stored == 0) & (version == 1)
    if flags in LINEAR:
        step = (high - low) / (2 ** int(flags[6:8]) - 1)
        with np.errstate(invalid="ignore"):
            excused |= np.abs(stored - values) <= (0.5 + 1 / 256) * step
    assert_same(stored, unpack(texels, flags, "f64"), excused)


@pytest.mark.parametrize("flags", FORMATS)
def test_javascript_agrees_with_the_cpu(browser, flags):
    values = sample(flags, np.float64)
    texels = pack(values, flags)
    values.tofile("values.f64")
    texels.tofile("texels.u8")
    found = report("shader", *flags.split(), "--target", "js")
    browser.call("codec.js", "convert", found["source"], found["stem"])

    expected = unpack(texels, flags, "f64")
    assert_same(np.fromfile("decoded.f64").reshape(values.shape), expected)
    encoded = np.frombuffer(Path("encoded.u8").read_bytes(), np.uint8).reshape(texels.shape)
    assert np.array_equal(encoded[~np.isnan(values)], texels[~np.isnan(values)])
    assert_same(unpack(encoded, flags, "f64"), expected)
    with pytest.raises(AssertionError, match="RangeError: 1e\\+300 is out of range"):
        browser.call("codec.js", "callOnce", found["source"], found["stem"] + "_encode", [1e300])


@pytest.mark.parametrize("flags", ["ieee32", "terrain-rgb"])
def test_samplers_blend_as_scipy_does(browser, flags):
    heights = np.round(np.random.default_rng(2).uniform(-400, 8000, (5, 7)))
    texels = pack(heights, flags)
    v, u = np.meshgrid((np.arange(32) + 0.5) / 32, (np.arange(64) + 0.5) / 64, indexing="ij")
    expected = map_coordinates(heights, [v * 5 - 0.5, u * 7 - 0.5], order=1, mode="nearest")
    for version in (1, 2):
        expression = "vec4($_sample(texels, vec2(7.0, 5.0), place))"
        blended = draw(browser, version, flags, expression, "packed.png", heights.shape, "out.f32", u.shape)
        assert np.abs(blended[..., 0] - expected).max() < 0.01

    found = report("shader", flags, "--target", "js")
    for at in [(0, 0), (9, 20), (31, 30), (17, 63)]:
        parameters = [texels.ravel().tolist(), 7, 5, u[at], v[at]]
        blended = browser.call("codec.js", "callOnce", found["source"], found["stem"] + "_sample", parameters)
        assert blended == pytest.approx(expected[at])
