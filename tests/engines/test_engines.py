"""WGSL, and HLSL and Vulkan's GLSL by way of SPIR-V, in wgpu on lavapipe."""

from pathlib import Path

import numpy as np
import pytest
import wgpu
from codecs_judge import COLOURS, FORMATS, blended, judge, pack
from exports import COMPUTE_CASES, Export
from runner import USAGE, buffer_entry, code_of, dispatch, run
from support import report, unavailable

SAMPLED = {"texture": {"sample_type": "unfilterable-float"}}

# Each applies an expression of `x`, which is four floats, and of `id`, their number.
WRAPPERS = {
    "wgsl": """@group(0) @binding(0) var<storage, read_write> data: array<vec4f>;
        @group(0) @binding(1) var texels: texture_2d<f32>;
        @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
          let x = data[id.x];
          data[id.x] = $;
        }""",
    "hlsl": """RWStructuredBuffer<float4> data : register(u0);
        Texture2D<float4> texels : register(t1);
        [numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
          float4 x = data[id.x];
          data[id.x] = $;
        }""",
}
VECTORS = {"wgsl": "vec4f", "hlsl": "float4"}


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def device():
    for adapter in wgpu.gpu.enumerate_adapters_sync():
        if adapter.info["backend_type"] == "Vulkan":
            return adapter.request_device_sync(required_features=["texture-adapter-specific-format-features"])
    return unavailable("wgpu finds no Vulkan device; lavapipe is in the package mesa-vulkan-drivers")


def texture_of(device, texels, format):
    size = (texels.shape[1], texels.shape[0], 1)
    texture = device.create_texture(size=size, format=format, usage=15)
    device.queue.write_texture(
        {"texture": texture}, texels.tobytes(), {"bytes_per_row": texels[0].nbytes}, size
    )
    return texture


def convert(device, language, source, expression, numbers, texels=np.zeros((1, 1, 4), np.uint8)):  # noqa: B008
    path = Path("codec.wgsl" if language == "wgsl" else "codec.compute")
    path.write_text(source + WRAPPERS[language].replace("$", expression))
    buffer = device.create_buffer_with_data(data=numbers.astype(np.float32), usage=USAGE)
    entries = [buffer_entry(buffer, True), (SAMPLED, texture_of(device, texels, "rgba8unorm").create_view())]
    dispatch(device, path, entries, [numbers.size // 4 // 64])
    return np.frombuffer(device.queue.read_buffer(buffer), np.float32).reshape(numbers.shape)


@pytest.mark.parametrize("target", ["wgsl", "hlsl", "glsl-vulkan"])
@pytest.mark.parametrize(("shape", "flags"), COMPUTE_CASES)
def test_a_runner_written_from_the_manual_matches_scipy(device, target, shape, flags):
    export = Export(target, shape, *flags.split())
    Path("result.bin").write_bytes(run(device, export.folder, export.test_input.read_bytes()))
    assert export.error_of("result.bin") <= export.bound
    assert export.error_of(export.folder / export.plan["test"]["output"]) <= export.bound


@pytest.mark.parametrize("target", ["wgsl", "hlsl", "glsl-vulkan"])
def test_the_copies_move_every_texel(device, target):
    export = Export(target, (11, 18), "--rgba")
    first, last = (array["texture"] for array in export.plan["arrays"][:2])
    assert (first["format"], first["width"], first["height"]) == ("RGBA32F", 18, 11)
    texels = np.random.default_rng(1).normal(size=(11, 18, 4)).astype(np.float32)
    if target == "glsl-vulkan":  # wgpu has no textures that are combined with their samplers.
        assert code_of(export.folder / first["shader"])
        buffer = device.create_buffer_with_data(data=texels, usage=USAGE)
    else:
        buffer = device.create_buffer(size=texels.nbytes, usage=USAGE)
        entries = [
            (SAMPLED, texture_of(device, texels, "rgba32float").create_view()),
            buffer_entry(buffer, True),
        ]
        dispatch(device, export.folder / first["shader"], entries, first["groups"])
        assert bytes(device.queue.read_buffer(buffer)) == texels.tobytes()

    result = texture_of(device, np.zeros_like(texels), "rgba32float")
    access = "read-write" if target == "hlsl" else "write-only"
    entries = [
        ({"storage_texture": {"format": "rgba32float", "access": access}}, result.create_view()),
        buffer_entry(buffer, False),
    ]
    dispatch(device, export.folder / last["shader"], entries, last["groups"])
    assert (
        bytes(device.queue.read_texture({"texture": result}, {"bytes_per_row": 18 * 16}, (18, 11, 1)))
        == texels.tobytes()
    )


@pytest.mark.parametrize("language", ["wgsl", "hlsl"])
@pytest.mark.parametrize("flags", FORMATS)
def test_codecs_agree_with_the_cpu(device, language, flags):
    source = report("shader", *flags.split(), "--target", language, "--name", "its")["source"]
    padding, value = (", 0.0", "x.rgb") if flags in COLOURS else (", 0.0, 0.0, 0.0", "x.r")
    judge(
        flags,
        lambda texels: convert(
            device, language, source, f"{VECTORS[language]}(its_decode(x){padding})", texels / 255
        ),
        lambda floats: np.rint(
            255 * convert(device, language, source, f"its_encode({value})", floats)
        ).astype(np.uint8),
    )


@pytest.mark.parametrize("language", ["wgsl", "hlsl"])
@pytest.mark.parametrize(("flags", "channels"), [("linear24", 1), ("float24", 3), ("rgb9e5", 3)])
def test_samplers_blend_each_channel_as_scipy_does(device, language, flags, channels):
    picture = np.round(np.random.default_rng(2).uniform(0, 500, (5, 7, channels)))
    texels = pack(picture, flags)
    source = report("shader", "packed.png", "--target", language, "--name", "its")["source"]
    v, u = np.meshgrid((np.arange(32) + 0.5) / 32, (np.arange(64) + 0.5) / 64, indexing="ij")
    places = np.stack([u, v, np.full_like(u, texels.shape[1]), np.full_like(u, 5)], -1)
    expression = f"{VECTORS[language]}(its_sample(texels, x.zw, x.xy){', 0.0' * (4 - channels)})"
    result = convert(device, language, source, expression, places, texels)
    assert np.abs(result[..., :channels] - blended(picture, 32, 64)).max() < 0.01
