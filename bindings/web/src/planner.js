// The planner of `argand export`, in the page. It is fetched by the first plan.

import { locations } from "./locations.js";
import { Native, fail, moduleAt, requireKnown, wholeNumbers } from "./wasm.js";

/** @typedef {import("./planner.js").GpuOptions} GpuOptions */

const TEXT = "text";
const LENGTHS = "lengths";
const INDICES = "indices";
const NUMBERS = "numbers";

/** What each option holds. */
const FORMS = {
  shape: LENGTHS, axes: INDICES, kind: TEXT, norm: TEXT, inverse: TEXT, rgba: TEXT,
  kernel: NUMBERS, mode: TEXT, correlate: TEXT,
  before: { type: TEXT, real: TEXT, shape: LENGTHS, strides: INDICES, frames: LENGTHS, factor: NUMBERS },
  after: { type: TEXT, shift: TEXT, first: INDICES, shape: LENGTHS, factor: NUMBERS, measure: TEXT },
};

const DEFAULTS = { kind: "complex", norm: "backward", mode: "same", after: { measure: "value" } };

/** @type {(native: Native, options: Record<string, any>, forms: Record<string, any>, prefix?: string) => void} */
function setOptions(native, options, forms, prefix = "") {
  requireKnown(options, Object.keys(forms), prefix);
  for (const [key, value] of Object.entries(options)) {
    const [name, form] = [prefix + key, forms[key]];
    if (value === undefined) continue;
    if (form === TEXT) {
      native.call("setText", name, `${value}`);
    } else if (form === NUMBERS) {
      const { values, shape } = Object(value).length >= 0 ? { values: value, shape: [value.length] } : Object(value);
      if (!(Object(values).length >= 0)) fail(`${name} must be an array, or an object with a shape and values`);
      if (!Array.from(values).every(Number.isFinite)) fail(`${name} holds something that is no finite number`);
      native.call("setList", `${name}.shape`, wholeNumbers(`${name}.shape`, shape, 1));
      native.call("setList", `${name}.values`, values);
    } else if (typeof form === "string") {
      native.call("setList", name, form === LENGTHS ? wholeNumbers(name, value, 1) : wholeNumbers(name, value));
    } else {
      setOptions(native, value, form, `${name}.`);
    }
  }
}

/** @type {typeof import("./planner.js").plannedFiles} */
export async function plannedFiles(options, target, maxTextureSize = 0) {
  // An instance for each plan lets go of the memory of its tables afterwards.
  const native = await Native.start(await moduleAt(locations.planner()), 64 * 2 ** 20);
  wholeNumbers("shape", options.shape, 1);
  setOptions(native, DEFAULTS, FORMS);
  setOptions(native, options, FORMS);
  native.call("plan", target, maxTextureSize);
  return async (name) => {
    const [start, size] = [native.call("fileStart", name), native.call("fileSize", name)];
    return native.memory.buffer.slice(start, start + size);
  };
}
