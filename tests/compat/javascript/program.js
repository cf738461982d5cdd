// @ts-nocheck
import assert from "node:assert";
import { load } from "argand";
import { loadFormat } from "argand/pack";
import * as webgl from "argand/webgl";
import * as webgpu from "argand/webgpu";

for (const module of [webgl, webgpu]) {
  for (const name of ["plan", "loadPlan", "createTransform", "checkTransform"]) assert(module[name].call);
}

load({ precision: "f64", memory: 2 ** 20 }).then((cpu) => {
  const plan = cpu.plan({ shape: [1, 4], axes: [-1], kind: "real", norm: "forward" });
  assert.deepEqual([plan.shape, plan.spectrumShape, plan.signalLength, plan.spectrumLength], [[1, 4], [1, 3], 4, 6]);
  const bins = cpu.allocate(6);
  assert.deepEqual([...plan.forward([0, 4, 8, 12], bins)], [6, 0, -2, 2, -2, 0]);
  assert.deepEqual([...plan.inverse(bins)], [0, 4, 8, 12]);
  cpu.free(bins);
  plan.dispose();
});

loadFormat("rgbm", [0, 255]).then((format) => {
  assert.deepEqual([format.bits, format.channels, format.range], [32, 3, [0, 255]]);
  assert(format.maxError > 0 && format.maxRelativeError > 0);
  const texels = format.encode([300, 0, -1], { clamp: true });
  assert.deepEqual([...texels], [255, 0, 0, 255]);
  assert.deepEqual([...format.decode(texels), ...format.decodeF64(texels)], [255, 0, 0, 255, 0, 0]);
});
