// Loads the plans of `argand export`, and judges a transform by their test vectors. MIT licence.

/** @typedef {import("./argand-plan.js").Reader} Reader */
/** @typedef {import("./argand-plan.js").AnyPlan} AnyPlan */

/** @type {typeof import("./argand-plan.js").fail} */
export const fail = (reason) => {
  throw new Error(`argand: ${reason}`);
};

/** @type {typeof import("./argand-plan.js").textOf} */
export const textOf = (bytes) => new TextDecoder().decode(bytes);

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

/** @type {(bytes: BufferSource, runner: string, targets: string[]) => AnyPlan["description"]} */
function parseDescription(bytes, runner, targets) {
  let description;
  try {
    description = JSON.parse(textOf(bytes));
  } catch (error) {
    fail(`plan.json is not JSON: ${error}`);
  }
  if (!description || description.format !== "argand-plan") fail("plan.json is not from 'argand export'");
  if (![1, 2].includes(description.version)) {
    fail(`the plan has version ${description.version}, and this module reads versions 1 and 2`);
  }
  if (!targets.includes(description.target)) {
    fail(`${runner} cannot run the target ${description.target}; export ${targets.join(" or ")}`);
  }
  return description;
}

/** @type {(read: Reader, name: string, size: number) => Promise<ArrayBuffer>} */
async function readNumbers(read, name, size) {
  const data = await read(name);
  const bytes = ArrayBuffer.isView(data) ? data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength) : data;
  return bytes.byteLength === size ? bytes : fail(`${name} has ${bytes.byteLength} bytes, and the plan says ${size}`);
}

/** @type {typeof import("./argand-plan.js").loadFiles} */
export async function loadFiles(source, runner, targets) {
  const read = typeof source === "function" ? source : readerAt(source);
  const description = parseDescription(await read("plan.json"), runner, targets);
  const { vertex_shader, passes, arrays } = description;
  const copies = arrays.map(({ texture }) => texture && texture.shader);
  const shaders = new Set([vertex_shader, ...copies, ...passes.map((pass) => pass.shader)]);
  const files = new Map();
  await Promise.all([
    ...[...shaders].map(async (name) => name && files.set(name, await read(name))),
    ...arrays.map(async ({ file, bytes }) => file && files.set(file, await readNumbers(read, file, bytes))),
  ]);
  return { description, files, read };
}

/** @type {typeof import("./argand-plan.js").arrayTypeOf} */
export function arrayTypeOf(type) {
  if (type.endsWith("float16")) return Uint16Array;
  return type.endsWith("int16") ? Int16Array : type.endsWith("uint8") ? Uint8Array : Float32Array;
}

/** @type {typeof import("./argand-plan.js").lengthOf} */
export const lengthOf = ({ type, shape }) => shape.reduce((a, b) => a * b, type.startsWith("complex") ? 2 : 1);

/** @type {(type: string, stored: number) => number} */
function valueOf(type, stored) {
  if (!type.endsWith("float16")) return stored;
  const [bits, bias] = type.endsWith("bfloat16") ? [7, 127] : [10, 15];
  const exponent = (stored & 0x7fff) >> bits;
  const significand = (stored % 2 ** bits) / 2 ** bits + Math.min(exponent, 1);
  return (stored & 0x8000 ? -significand : significand) * 2 ** (Math.max(exponent, 1) - bias);
}

/** @type {typeof import("./argand-plan.js").checkTransform} */
export async function checkTransform(transform, { description: { test, arrays }, read }) {
  const [input, answer] = await Promise.all([test.input, test.output].map(async (name, side) => {
    const array = arrays[side];
    return new (arrayTypeOf(array.type))(await readNumbers(read, name, array.bytes), 0, lengthOf(array));
  }));
  const result = await transform.compute(input);
  let [difference, total] = [0, 0];
  for (let i = 0; i < answer.length; ++i) {
    const expected = valueOf(arrays[1].type, answer[i]);
    difference += (valueOf(arrays[1].type, result[i]) - expected) ** 2;
    total += expected ** 2;
  }
  const error = Math.sqrt(difference / total);
  return { error, tolerance: test.tolerance, passed: error <= test.tolerance };
}
