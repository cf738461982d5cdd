// Loads a WebAssembly module, and passes things to it. native/boundary.hpp is the other side.

/** @type {(reason: string) => never} */
export const fail = (reason) => {
  throw new Error(`argand: ${reason}`);
};

const PAGE_BYTES = 65536;
/** Those of a module's stack and constants, and the most that it can address. */
const [OWN_PAGES, MOST_PAGES] = [32, 32768];

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @param {URL} url */
async function bytesAt(url) {
  if (url.protocol === "file:") {
    const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url);
  }
  const response = await fetch(url.href);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Each file is compiled once. One that fails is tried again by the next call.
 * @param {URL} url
 */
export function moduleAt(url) {
  const module = modules.get(url.href) || bytesAt(url).then((bytes) => WebAssembly.compile(bytes)).catch((error) => {
    modules.delete(url.href);
    return fail(`cannot load ${url}: ${error.message}`);
  });
  modules.set(url.href, module);
  return module;
}

/** Throws for a name that is not among `known`, which would otherwise be ignored in silence. */
export function requireKnown(/** @type {object} */ options, /** @type {string[]} */ known, where = "") {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) fail(`there is no option ${where}${unknown}; there are ${known.join(", ")}`);
}

/** @type {(name: string, list: unknown, least?: number) => number[]} */
export function wholeNumbers(name, list, least = -Number.MAX_SAFE_INTEGER) {
  if (Array.isArray(list) && list.every((number) => Number.isSafeInteger(number) && number >= least)) return list;
  return fail(`${name} must be an array of whole numbers${least < 0 ? "" : ` from ${least} on`}, not ${list}`);
}

/** An instance, with memory of its own. */
export class Native {
  /**
   * It starts with room for `bytes`, since growing is dear: it empties every array in the memory, and from then on
   * V8 checks for that in all of a page's typed arrays. The system backs only the pages that are used.
   * @param {WebAssembly.Module} module
   * @param {number} bytes
   */
  static async start(module, bytes) {
    const initial = Math.min(OWN_PAGES + Math.ceil(bytes / PAGE_BYTES), MOST_PAGES);
    let memory;
    try {
      memory = new WebAssembly.Memory({ initial, maximum: MOST_PAGES });
    } catch (error) {
      fail(`this machine refuses ${bytes} bytes of memory (${error})`);
    }
    // Nothing that the package does needs the system, but the C library names a few of its calls.
    const unsupported = 52;
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      imports[from] = { ...imports[from], [name]: name === "memory" ? memory : () => unsupported };
    }
    return new Native((await WebAssembly.instantiate(module, imports)).exports, memory);
  }

  /**
   * @param {WebAssembly.Exports} exports
   * @param {WebAssembly.Memory} memory
   */
  constructor(exports, memory) {
    this.exports = /** @type {Record<string, (...values: (number | boolean)[]) => number>} */ (exports);
    this.memory = memory;
    /** It follows a message that speaks of memory. */
    this.advice = "";
    this.exports._initialize();
  }

  /** @returns {never} */
  throwFailure() {
    const bytes = new Uint8Array(this.memory.buffer, this.exports.failure());
    const message = String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
    return fail(message.includes("memory") ? message + this.advice : message);
  }

  /** @param {number} bytes */
  allocate(bytes) {
    const block = bytes < 2 ** 31 && this.exports.allocate(Math.max(bytes, 1));
    return block || fail(`there is not enough memory for ${bytes} bytes${this.advice}`);
  }

  /**
   * Calls a function that returns 0 when it fails. Texts and lists are copied in for the call.
   * @param {string} name
   * @param {(number | boolean | string | ArrayLike<number>)[]} values
   */
  call(name, ...values) {
    /** @type {number[]} */
    const blocks = [];
    /** @type {(Numbers: typeof Uint8Array | typeof Float64Array, length: number) => Uint8Array | Float64Array} */
    const room = (Numbers, length) => {
      blocks.push(this.allocate(length * Numbers.BYTES_PER_ELEMENT));
      return new Numbers(this.memory.buffer, blocks[blocks.length - 1], length);
    };
    try {
      return this.exports[name](...values.map((value) => {
        if (typeof value === "number" || typeof value === "boolean") return value;
        const copy = room(typeof value === "string" ? Uint8Array : Float64Array, value.length + 1);
        if (typeof value === "string") {
          // Every name is ASCII, and an audio worklet has no TextEncoder.
          copy.set(`${value.replace(/[^ -~]/g, "?")}\0`.split("").map((letter) => letter.charCodeAt(0)));
        } else {
          copy[0] = value.length;
          copy.set(value, 1);
        }
        return copy.byteOffset;
      })) || this.throwFailure();
    } finally {
      for (const block of blocks) this.exports.release(block);
    }
  }
}
