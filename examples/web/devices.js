// Checks and times one transform on each device of this machine.

import { load } from "../../bindings/web/src/cpu.js";
import * as webgl from "../../bindings/web/src/webgl.js";
import * as webgpu from "../../bindings/web/src/webgpu.js";
import { element, messageOf } from "./page.js";

const OPTIONS = { shape: [240, 320] };
const MOST_ERROR = 6e-7;
const MILLISECONDS_TO_TIME = 200;

/**
 * A plan with its input in place. `finish` waits for the calls of `run`.
 * @typedef {{hardware: string, run(): void, finish(): unknown, close(): void,
 *            result(): ArrayLike<number> | Promise<ArrayLike<number>>}} Trial
 */

/** @type {(cpu: import("./page.js").Cpu, signal: Float32Array) => Trial} */
function onCpu(cpu, signal) {
  const plan = cpu.plan(OPTIONS);
  const [input, output] = [cpu.allocate(signal.length), cpu.allocate(signal.length)];
  input.set(signal);
  return {
    hardware: "One thread of WebAssembly SIMD",
    run: () => plan.forward(input, output),
    finish() {},
    result: () => output,
    close() {
      plan.dispose();
      [input, output].forEach(cpu.free);
    },
  };
}

/** @type {(signal: Float32Array) => Promise<Trial>} */
async function onWebGpu(signal) {
  const { gpu } = /** @type {any} */ (navigator);
  const adapter = gpu && (await gpu.requestAdapter());
  if (!adapter) throw new Error("This browser gives no WebGPU device");
  const device = await adapter.requestDevice();
  const transform = await webgpu.plan(device, OPTIONS);
  const [input, output] = [transform.input.createBuffer(signal), transform.output.createBuffer()];
  const { vendor = "", architecture = "" } = adapter.info || {};
  return {
    hardware: `${vendor} ${architecture}`,
    run: () => transform.run(input, output),
    finish: () => device.queue.onSubmittedWorkDone(),
    result: () => transform.output.read(output),
    close: () => device.destroy(),
  };
}

/** @type {(version: "webgl" | "webgl2", signal: Float32Array) => Promise<Trial>} */
async function onWebGl(version, signal) {
  const gl = /** @type {webgl.Context | null} */ (document.createElement("canvas").getContext(version));
  if (!gl) throw new Error("This browser gives no such context");
  const transform = await webgl.plan(gl, OPTIONS);
  const [input, output] = [transform.input.createTexture(signal), transform.output.createTexture()];
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return {
    hardware: gl.getParameter(names ? names.UNMASKED_RENDERER_WEBGL : gl.RENDERER),
    run: () => transform.run(input, output),
    // In browsers gl.finish does not wait, and a read does.
    finish: () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)),
    result: () => transform.output.read(output),
    close: transform.dispose,
  };
}

/** @param {Trial} trial */
async function millisecondsOf(trial) {
  for (let calls = 1; ; calls *= 2) {
    const start = performance.now();
    for (let call = 0; call < calls; ++call) trial.run();
    await trial.finish();
    const spent = performance.now() - start;
    if (spent > MILLISECONDS_TO_TIME) return spent / calls;
  }
}

/** @type {(result: ArrayLike<number>, expected: Float64Array) => number} */
const errorOf = (result, expected) =>
  Math.sqrt(expected.reduce((sum, x, i) => sum + (result[i] - x) ** 2, 0) /
            expected.reduce((sum, x) => sum + x * x, 0));

/** @type {(verdict: string, cells: string[]) => void} */
function addRow(verdict, cells) {
  const row = /** @type {HTMLTableSectionElement} */ (element("devices")).insertRow();
  row.className = verdict;
  for (const text of cells) row.insertCell().textContent = text;
}

/** @param {import("./page.js").Cpu} cpu */
export async function checkDevices(cpu) {
  const exact = (await load({ precision: "f64", memory: 32 * 2 ** 20 })).plan(OPTIONS);
  const signal = Float32Array.from({ length: exact.signalLength }, () => Math.random() - 0.5);
  const expected = exact.forward(signal);
  const devices = {
    "CPU": async () => onCpu(cpu, signal),
    "WebGPU": () => onWebGpu(signal),
    "WebGL 2": () => onWebGl("webgl2", signal),
    "WebGL 1": () => onWebGl("webgl", signal),
  };
  const shown = (/** @type {number} */ milliseconds) => `${Number(milliseconds.toPrecision(2))} ms`;
  for (const [name, open] of Object.entries(devices)) {
    await new Promise((resolve) => setTimeout(resolve)); // The page shows the rows so far.
    try {
      const start = performance.now();
      const trial = await open();
      const planning = performance.now() - start;
      trial.run();
      const error = errorOf(await trial.result(), expected);
      const verdict = error <= MOST_ERROR ? "passed" : "failed";
      const time = await millisecondsOf(trial);
      trial.close();
      addRow(verdict, [name, verdict, error.toExponential(1), shown(planning), shown(time), trial.hardware]);
    } catch (error) {
      addRow("", [name, "–", "–", "–", "–", messageOf(error)]);
    }
  }
}
