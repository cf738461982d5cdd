// @ts-nocheck
// A page that uses the installed package.
import { load as loadFile, save } from "./files.js";
import { withDevice } from "./webgpu.js";
import { load } from "./node_modules/argand/src/cpu.js";
import * as webgl from "./node_modules/argand/src/webgl.js";
import * as webgpu from "./node_modules/argand/src/webgpu.js";

export async function compute(where, options) {
  const bytes = await (await loadFile("input.bin")).arrayBuffer();
  const values = options.before && options.before.type === "int16" ? new Int16Array(bytes) : new Float32Array(bytes);
  const result = where === "webgpu"
    ? await withDevice(async (device) => (await webgpu.plan(device, options)).compute(values))
    : (await webgl.plan(document.createElement("canvas").getContext(where), options)).compute(values);
  await save("result.bin", result);
}

export async function filesForTheCpu() {
  (await load()).plan({ shape: [8] });
  const paths = performance.getEntriesByType("resource").map(({ name }) => name.split("/").pop());
  return paths.filter((name) => name.endsWith(".wasm"));
}

export function inWorker() {
  const script = `import { load } from "${new URL("node_modules/argand/src/cpu.js", location.href)}";
    load().then((cpu) => postMessage([...cpu.plan({ shape: [4], kind: "real" }).forward([0, 1, 2, 3])]));`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(message);
  });
}
