// Runs the plans of `argand export` in the caller's WebGL context. argand.d.ts describes the functions. MIT licence.

import { Runner, fail, textOf } from "./argand-runner.js";

/** @typedef {import("./argand.js").Plan} Plan */

/** @param {string | URL} source */
function readerAt(source) {
  const plan = new URL(String(source), typeof document === "undefined" ? location.href : document.baseURI);
  if (!plan.pathname.endsWith(".json")) plan.pathname = plan.pathname.replace(/\/?$/, "/plan.json");
  return async (/** @type {string} */ name) => {
    const url = name === "plan.json" ? plan : new URL(name, plan);
    // A file cached from an earlier export would not fit the others.
    const response = await fetch(url.href, { cache: "no-cache" })
      .catch((cause) => fail(`cannot load ${url}: ${cause}`));
    return response.ok ? response.arrayBuffer() : fail(`cannot load ${url}: status ${response.status}`);
  };
}

/** @param {BufferSource} bytes */
function parseDescription(bytes) {
  let description;
  try {
    description = JSON.parse(textOf(bytes));
  } catch (error) {
    fail(`plan.json is not JSON: ${error}`);
  }
  if (!description || description.format !== "argand-plan") fail("plan.json is not from 'argand export'");
  if (description.version !== 1) fail(`the plan has version ${description.version}, and this module reads version 1`);
  if (!["glsl-es100", "glsl-es300"].includes(description.target)) {
    fail(`WebGL cannot run the target ${description.target}; export glsl-es100 or glsl-es300`);
  }
  return /** @type {Plan["description"]} */ (description);
}

/** @type {(read: Plan["read"], name: string, size: number) => Promise<ArrayBuffer>} */
async function readNumbers(read, name, size) {
  const data = await read(name);
  const bytes = ArrayBuffer.isView(data) ? data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength) : data;
  return bytes.byteLength === size ? bytes : fail(`${name} has ${bytes.byteLength} bytes, and the plan says ${size}`);
}

/** @type {typeof import("./argand.js").loadPlan} */
export async function loadPlan(source) {
  const read = typeof source === "function" ? source : readerAt(source);
  const description = parseDescription(await read("plan.json"));
  const shaders = new Set([description.vertex_shader, ...description.passes.map((pass) => pass.shader)]);
  const files = new Map();
  await Promise.all([
    ...[...shaders].map(async (name) => files.set(name, await read(name))),
    ...description.arrays.map(async ({ file, bytes }) => file && files.set(file, await readNumbers(read, file, bytes))),
  ]);
  return { description, files, read };
}

/** @type {typeof import("./argand.js").checkTransform} */
export async function checkTransform(transform, { description: { test }, read }) {
  const [input, answer] = await Promise.all([
    readNumbers(read, test.input, 4 * transform.input.length),
    readNumbers(read, test.output, 4 * transform.output.length),
  ]);
  const result = transform.compute(new Float32Array(input));
  let [difference, total] = [0, 0];
  new Float32Array(answer).forEach((expected, i) => {
    difference += (result[i] - expected) ** 2;
    total += expected ** 2;
  });
  const error = Math.sqrt(difference / total);
  return { error, tolerance: test.tolerance, passed: error <= test.tolerance };
}

/** @type {typeof import("./argand.js").createTransform} */
export function createTransform(gl, plan) {
  const runner = new Runner(gl, plan);
  const [input, output] = runner.arrays.slice(0, 2).map((array) => runner.side(array));
  return {
    input,
    output,
    run: (from, to) => runner.run(from, to),
    compute(values) {
      const textures = [input.createTexture(values), output.createTexture()];
      try {
        runner.run(textures[0], textures[1]);
        return output.read(textures[1]);
      } finally {
        for (const texture of textures) gl.deleteTexture(texture);
      }
    },
    dispose: () => runner.dispose(),
  };
}
