// Transforms and convolutions of any shape on the caller's WebGPU device.

import { createTransform, loadPlan } from "../runners/argand-webgpu.js";
import { plannedFiles } from "./planner.js";

export * from "../runners/argand-webgpu.js";

/** @type {typeof import("./webgpu.js").plan} */
export const plan = async (device, options) =>
  createTransform(device, await loadPlan(await plannedFiles(options, "wgsl")));
