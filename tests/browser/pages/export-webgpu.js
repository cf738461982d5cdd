// @ts-nocheck
// Uses the wgsl export in the folder "out" through the module that came with it.
import { load, save } from "./files.js";
import { checkTransform, createTransform, loadPlan } from "./out/argand-webgpu.js";
import { createTexture, texelsOf, withDevice } from "./webgpu.js";

const bytesOf = async (name) => (await load(name)).arrayBuffer();

export const compute = () => withDevice(async (device) => {
  const plan = await loadPlan("out");
  const transform = await createTransform(device, plan);
  const [input, output] = [transform.input.createBuffer(), transform.output.createBuffer()];
  device.queue.writeBuffer(input, 0, await bytesOf("out/test-input.bin"));
  const encoder = device.createCommandEncoder();
  transform.encode(encoder, input, output);
  device.queue.submit([encoder.finish()]);
  await save("result.bin", await transform.output.read(output));
  return checkTransform(transform, plan);
});

/** From a texture of the bytes in texels.bin to another, or with no second format to the same one. */
export const computeInTextures = (format, texelBytes, outputFormat) => withDevice(async (device) => {
  const transform = await createTransform(device, await loadPlan("out"));
  const input = createTexture(device, transform.input.texture, format, await bytesOf("texels.bin"));
  const output = outputFormat ? createTexture(device, transform.output.texture, outputFormat) : input;
  transform.run(input, output);
  await save("result.bin", await texelsOf(device, output, texelBytes));
});

export const misuse = () => withDevice(async (device) => {
  const { input, output, run, dispose } = await createTransform(device, await loadPlan("out"));
  const [from, to] = [input.createBuffer(), output.createBuffer()];
  const calls = {
    length: () => input.write(from, [1]),
    same: () => run(from, from),
    array: () => run(new Float32Array(input.length), to),
    small: () => run(device.createBuffer({ size: 4, usage: 128 }), to),
    size: () => run(createTexture(device, { width: 3, height: 3 }, "rg32float"), to),
    unread: () => run(createTexture(device, input.texture, "rgba16float"), to),
    unwritten: () => run(from, createTexture(device, output.texture, "r32float")),
    integers: () => run(createTexture(device, input.texture, "rg32uint"), to),
    disposed: () => dispose() || run(from, to),
  };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => {
    try {
      return [name, call() || "no error"];
    } catch (error) {
      return [name, error.message];
    }
  }));
});
