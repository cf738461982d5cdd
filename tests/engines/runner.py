"""Runs a wgsl, hlsl or glsl-vulkan export through wgpu, knowing only what docs/reference/export.md says."""

import json
import subprocess
from pathlib import Path

import wgpu

USAGE = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC


def code_of(path):
    """WGSL as it is, and the other two as valid SPIR-V."""
    if path.suffix == ".wgsl":
        return path.read_text()
    language = ["-D", "-e", "main"] if path.suffix == ".compute" else []
    for command in (["glslangValidator", "-V", *language, "-S", "comp", path, "-o"], ["spirv-val"]):
        result = subprocess.run([*command, "shader.spv"], capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
    return Path("shader.spv").read_bytes()


def buffer_entry(buffer, writes):
    return {"buffer": {"type": "storage" if writes else "read-only-storage"}}, {"buffer": buffer}


def dispatch(device, path, entries, groups):
    """Each entry is a binding's layout and its resource."""
    layout = device.create_bind_group_layout(
        entries=[
            {"binding": i, "visibility": wgpu.ShaderStage.COMPUTE, **kind}
            for i, (kind, _) in enumerate(entries)
        ]
    )
    pipeline = device.create_compute_pipeline(
        layout=device.create_pipeline_layout(bind_group_layouts=[layout]),
        compute={"module": device.create_shader_module(code=code_of(path)), "entry_point": "main"},
    )
    resources = [{"binding": i, "resource": resource} for i, (_, resource) in enumerate(entries)]
    encoder = device.create_command_encoder()
    commands = encoder.begin_compute_pass()
    commands.set_pipeline(pipeline)
    commands.set_bind_group(0, device.create_bind_group(layout=layout, entries=resources))
    commands.dispatch_workgroups(*groups)
    commands.end()
    device.queue.submit([encoder.finish()])


def run(device, folder, data):
    plan = json.loads((folder / "plan.json").read_text())
    assert plan["format"] == "argand-plan" and plan["version"] in (1, 2)

    def contents(array):
        if array["role"] == "table":
            return (folder / array["file"]).read_bytes()
        return data if array["role"] == "input" else b"\xff" * array["bytes"]  # NaN, should a pass read it.

    buffers = [device.create_buffer_with_data(data=contents(array), usage=USAGE) for array in plan["arrays"]]
    for step in plan["passes"]:
        assert [part["binding"] for part in step["buffers"]] == list(range(len(step["buffers"])))
        entries = [buffer_entry(buffers[part["array"]], part["writes"]) for part in step["buffers"]]
        dispatch(device, folder / step["shader"], entries, [step["groups"]])
    return bytes(device.queue.read_buffer(buffers[1]))
