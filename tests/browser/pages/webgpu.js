// @ts-nocheck
// A default WebGPU device, and textures on it.
import { load, save } from "./files.js";

/** Calls `work` with a device, and throws what its validation found. */
export async function withDevice(work) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope("validation");
  try {
    const result = await work(device);
    const error = await device.popErrorScope();
    if (error) throw new Error(error.message);
    return result;
  } finally {
    device.destroy();
  }
}

const usage = { storage: 128, source: 4, target: 8, read: 1 };

async function contentsOf(device, size, copy) {
  const buffer = device.createBuffer({ size, usage: usage.read | usage.target });
  const encoder = device.createCommandEncoder();
  copy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(1);
  return new Uint8Array(buffer.getMappedRange());
}

/** Applies an expression of `x` to each four floats of in.f32, and writes out.f32. */
export const convert = (source, expression) => withDevice(async (device) => {
  const bytes = await (await load("in.f32")).arrayBuffer();
  const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage.storage | usage.source | usage.target });
  device.queue.writeBuffer(buffer, 0, bytes);
  const code = `${source}
    @group(0) @binding(0) var<storage, read_write> data: array<vec4f>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
      let x = data[id.x];
      data[id.x] = ${expression};
    }`;
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const entries = [{ binding: 0, resource: { buffer } }];
  await save("out.f32", await contentsOf(device, buffer.size, (encoder, target) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(buffer.size / 16 / 64);
    pass.end();
    encoder.copyBufferToBuffer(buffer, 0, target, 0, buffer.size);
  }));
});

/** With the usages to copy, sample and store. */
export function createTexture(device, { width, height }, format, bytes) {
  const texture = device.createTexture({ size: [width, height], format, usage: 15 });
  if (bytes) device.queue.writeTexture({ texture }, bytes, { bytesPerRow: bytes.byteLength / height }, [width, height]);
  return texture;
}

export async function texelsOf(device, texture, texelBytes) {
  const { width, height } = texture;
  const bytesPerRow = 256 * Math.ceil((width * texelBytes) / 256);
  const rows = await contentsOf(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]));
  return rows.filter((_, at) => at % bytesPerRow < width * texelBytes);
}
