// Transforms and convolutions of any shape in the caller's WebGL context.

import { createTransform, loadPlan } from "../runners/argand.js";
import { hasFloatTargets, largestTexture } from "../runners/argand-runner.js";
import { plannedFiles } from "./planner.js";

export * from "../runners/argand.js";

/** @type {typeof import("./webgl.js").plan} */
export async function plan(gl, options) {
  const size = largestTexture(gl);
  const files = await plannedFiles(options, hasFloatTargets(gl) ? "glsl-es300" : "glsl-es100", size);
  return createTransform(gl, await loadPlan(files));
}
