"""The target wgsl on a default device of Chromium's, and what only the textures of WebGL 2 can do."""

import numpy as np
import pytest
from exports import COMPUTE_CASES, Export
from support import relative_error


@pytest.mark.parametrize(("shape", "flags"), COMPUTE_CASES)
def test_webgpu_matches_scipy(browser, shape, flags):
    export = Export("wgsl", shape, *flags.split())
    assert browser.call("export-webgpu.js", "compute")["passed"]
    assert export.error_of("result.bin") <= export.bound


@pytest.mark.parametrize(
    ("flags", "formats"),
    [
        ("--kind real", ["r32float", 8, "rg32float"]),
        ("--rgba --inverse", ["rgba32float", 16]),
        ("--rgba --kind real", ["rgba32float", 16, "rgba32float"]),
    ],
)
def test_textures_stand_for_either_side(browser, flags, formats):
    export = Export("wgsl", (11, 18), *flags.split())
    export.load(0, export.test_input).tofile("texels.bin")
    browser.call("export-webgpu.js", "computeInTextures", *formats)
    assert export.error_of("result.bin") <= 6e-7


def test_a_bloom_goes_from_bytes_to_half_floats(browser):
    export = Export("wgsl", (11, 18), "--rgba", "--kind", "real", "--kernel", "kernel.npy")
    picture = np.random.default_rng(1).integers(0, 256, (11, 18, 4), np.uint8)
    picture.tofile("texels.bin")
    browser.call("export-webgpu.js", "computeInTextures", "rgba8unorm", 8, "rgba16float")
    result = np.fromfile("result.bin", np.float16).reshape(picture.shape)
    assert relative_error(result.astype(float), export.answer_to(picture / 255)) < 1e-3


def test_misuse_is_named(browser):
    Export("wgsl", (4, 6))
    reasons = browser.call("export-webgpu.js", "misuse")
    for name, words in {
        "length": "takes 48 numbers, not 1",
        "same": "in place",
        "array": "must be a GPUBuffer or a GPUTexture",
        "small": "takes 192 bytes, and its buffer has 4",
        "size": "6 x 4, not 3 x 3",
        "unread": "reads only 2 of its channels",
        "unwritten": "needs 2 channels",
        "integers": "float or a norm format",
        "disposed": "was disposed",
    }.items():
        assert words in reasons[name]


@pytest.mark.parametrize(
    ("target", "flags"),
    [
        ("glsl-es300", "--rgba"),
        ("glsl-es300", "--rgba --kind real"),
        ("glsl-es300", "--rgba --kind real --inverse"),
        ("glsl-es300", "--rgba --shift --measure magnitude --window hann"),
        ("glsl-es300", "--rgba --kind real --kernel kernel.npy"),
        ("glsl-es100", "--kind real --kernel kernel.npy --mode valid"),
        ("glsl-es100", "--kind real --input-shape 7,9 --window hann --measure power"),
    ],
)
def test_webgl_has_channels_steps_and_convolutions(browser, target, flags):
    export = Export(target, (11, 18), *flags.split())
    assert browser.call("export.js", "compute", 1 if target == "glsl-es100" else 2)["passed"]
    assert export.error_of("result.bin") <= 6e-7


def test_webgl_refuses_an_output_that_would_lose_channels(browser):
    Export("glsl-es300", (4, 6), "--rgba")
    assert "the output has 4 channels, and its texture has fewer" in browser.call(
        "export.js", "reasonForNarrowOutput"
    )
