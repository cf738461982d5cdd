"""What `argand shader` prints, in Chromium, against `argand pack` and `argand unpack`.

Floats enter and leave the shaders in float textures, so each direction is judged by itself.
"""

from pathlib import Path

import numpy as np
import pytest
from codecs_judge import COLOURS, FORMATS, assert_same, blended, judge, pack, sample, unpack
from support import report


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


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("flags", FORMATS)
def test_webgl_agrees_with_the_cpu(browser, flags, version):
    value, filled = (
        ("texel.rgb", "vec4($_decode(texel), 0.0)")
        if flags in COLOURS
        else ("texel.r", "vec4($_decode(texel))")
    )

    def decode(texels):  # The PNG file itself, as a page would load it.
        return draw(browser, version, flags, filled, "packed.png", texels.shape[:2], "out.f32")

    def encode(floats):
        floats.tofile("in.f32")
        return draw(browser, version, flags, f"$_encode({value})", "in.f32", floats.shape[:2], "out.u8")

    judge(flags, decode, encode, may_flush=version == 1)


@pytest.mark.parametrize("flags", FORMATS)
def test_webgpu_agrees_with_the_cpu(browser, flags):
    source = report("shader", *flags.split(), "--target", "wgsl", "--name", "its")["source"]

    def convert(expression, numbers):
        numbers.astype(np.float32).tofile("in.f32")
        browser.call("webgpu.js", "convert", source, expression)
        return np.fromfile("out.f32", np.float32).reshape(numbers.shape)

    decoding, encoding = (
        ("vec4f(its_decode(x), 0)", "x.rgb") if flags in COLOURS else ("vec4f(its_decode(x))", "x.r")
    )
    judge(
        flags,
        lambda texels: convert(decoding, texels / 255),
        lambda floats: np.rint(255 * convert(f"its_encode({encoding})", floats)).astype(np.uint8),
    )


@pytest.mark.parametrize("flags", FORMATS)
def test_javascript_agrees_with_the_cpu(browser, flags):
    values = sample(flags, np.float64)
    texels = pack(values, flags)
    values.tofile("values.f64")
    texels.tofile("texels.u8")
    found = report("shader", *flags.split(), "--target", "js")
    browser.call("codec.js", "convert", found["source"], found["stem"], 3 if flags in COLOURS else 1)

    expected = unpack(texels, flags, "f64")
    assert_same(np.fromfile("decoded.f64").reshape(values.shape), expected)
    encoded = np.frombuffer(Path("encoded.u8").read_bytes(), np.uint8).reshape(texels.shape)
    is_number = ~np.isnan(values).reshape(*texels.shape[:2], -1).any(-1)
    assert np.array_equal(encoded[is_number], texels[is_number])
    assert_same(unpack(encoded, flags, "f64"), expected)
    too_large = [0, 1, 1e300] if flags in COLOURS else 1e300
    with pytest.raises(AssertionError, match="RangeError: .*1e\\+300 is out of range"):
        browser.call("codec.js", "callOnce", found["source"], found["stem"] + "_encode", [too_large])


@pytest.mark.parametrize(
    ("flags", "channels"), [("ieee32", 1), ("terrain-rgb", 1), ("terrarium", 3), ("rgb9e5", 3)]
)
def test_samplers_blend_each_channel_as_scipy_does(browser, flags, channels):
    heights = np.round(np.random.default_rng(2).uniform(0, 500, (5, 7, channels)))
    texels = pack(heights, flags)
    expected = blended(heights, 32, 64)
    expression = f"vec4($_sample(texels, vec2({texels.shape[1]}.0, 5.0), place){', 0.0' * (4 - channels)})"
    for version in (1, 2):
        drawn = draw(
            browser, version, "packed.png", expression, "packed.png", texels.shape[:2], "out.f32", (32, 64)
        )
        assert np.abs(drawn[..., :channels] - expected).max() < 0.01

    found = report("shader", "packed.png", "--target", "js")
    for row, column in [(0, 0), (9, 20), (31, 30), (17, 63)]:
        parameters = [texels.ravel().tolist(), texels.shape[1], 5, (column + 0.5) / 64, (row + 0.5) / 32]
        result = browser.call("codec.js", "callOnce", found["source"], found["stem"] + "_sample", parameters)
        assert np.atleast_1d(result) == pytest.approx(expected[row, column])
