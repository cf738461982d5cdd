// Transforms on the CPU. cpu.d.ts describes the functions.

import { locations } from "./locations.js";
import { Native, fail, moduleAt, requireKnown, wholeNumbers } from "./wasm.js";

/** @typedef {Float32Array | Float64Array} Reals */
/** @typedef {{native: Native, heap: ArrayBuffer, Reals: Float32ArrayConstructor | Float64ArrayConstructor}} Machine */

/**
 * Two arrays that have been checked, what stands for them in the heap, and where that starts.
 * @typedef {{input: ArrayLike<number>, output: Reals, from: Reals, to: Reals, start: number, target: number}} Call
 */

const MOST_BYTES = 2 ** 31;

const countOf = (/** @type {readonly number[]} */ shape) => shape.reduce((a, b) => a * b, 1);

class Plan {
  /**
   * @param {Machine} machine
   * @param {import("./cpu.js").PlanOptions} options
   */
  constructor({ native, heap, Reals }, options) {
    requireKnown(options, ["shape", "axes", "kind", "norm"]);
    const { shape, axes = [], kind = "complex", norm = "backward" } = options;
    this.native = native;
    this.heap = heap;
    this.Reals = Reals;
    const lists = [wholeNumbers("shape", shape, 1), wholeNumbers("axes", axes)];
    this.engine = native.call("plan", ...lists, `${kind}`, `${norm}`);
    this.isReal = kind === "real";
    const halved = this.isReal ? ((axes.length > 0 ? axes[axes.length - 1] : -1) + shape.length) % shape.length : -1;
    this.shape = Object.freeze([...shape]);
    this.spectrumShape = Object.freeze(shape.map((length, axis) => (axis === halved ? (length >> 1) + 1 : length)));
    this.signalLength = countOf(shape) * (kind === "complex" ? 2 : 1);
    this.spectrumLength = countOf(this.spectrumShape) * (kind === "complex" || this.isReal ? 2 : 1);
    /** @type {(Reals | null)[]} Room for arrays from elsewhere: the signal, and the spectrum. */
    this.copies = [null, null];
    /** @type {(Call | null)[]} By direction. Checking the arrays again would take longer than a short transform. */
    this.lastCalls = [null, null];
    this.execute = native.exports.run;
  }

  /** @type {(signal: ArrayLike<number>, spectrum?: Reals) => Reals} */
  forward(signal, spectrum = new this.Reals(this.spectrumLength)) {
    return this.run(0, signal, this.signalLength, spectrum, this.spectrumLength);
  }

  /** @type {(spectrum: ArrayLike<number>, signal?: Reals) => Reals} */
  inverse(spectrum, signal = new this.Reals(this.signalLength)) {
    return this.run(1, spectrum, this.spectrumLength, signal, this.signalLength);
  }

  dispose() {
    for (const copy of this.copies.splice(0)) if (copy) this.native.exports.release(copy.byteOffset);
    this.native.exports.dispose(this.engine);
    this.engine = 0;
    this.lastCalls = [null, null];
  }

  /** @type {(inverse: number, input: ArrayLike<number>, inputs: number, output: Reals, outputs: number) => Reals} */
  run(inverse, input, inputs, output, outputs) {
    let call = this.lastCalls[inverse];
    if (call === null || call.input !== input || call.output !== output || input.length !== inputs) {
      call = this.lastCalls[inverse] = this.prepare(inverse, input, inputs, output, outputs);
    }
    if (call.from !== input) call.from.set(input);
    if (!this.execute(this.engine, inverse, call.start, call.target)) this.native.throwFailure();
    if (call.to !== output) output.set(call.to);
    return output;
  }

  /** @type {(inverse: number, input: ArrayLike<number>, inputs: number, output: Reals, outputs: number) => Call} */
  prepare(inverse, input, inputs, output, outputs) {
    if (this.engine === 0 || input.length !== inputs || output.length !== outputs) {
      if (this.engine === 0) fail("the plan was disposed");
      const [side, wanted, given] = input.length !== inputs ? ["input", inputs, input] : ["output", outputs, output];
      fail(`the ${side} takes ${wanted} numbers, two for each complex one, and not ${given.length}`);
    }
    const from = this.isOwn(input) ? input : this.copy(inverse, inputs);
    const to = this.isOwn(output) ? output : this.copy(1 - inverse, outputs);
    if (to !== output && !(output instanceof Float32Array || output instanceof Float64Array)) {
      fail("the output must be a Float32Array or a Float64Array");
    }
    const [start, target, size] = [from.byteOffset, to.byteOffset, from.BYTES_PER_ELEMENT];
    if (start < target + outputs * size && target < start + inputs * size && (start !== target || this.isReal)) {
      fail(this.isReal ? "the arrays of a real transform cannot overlap" : "the arrays overlap, and are not the same");
    }
    return { input, output, from, to, start, target };
  }

  /**
   * @param {ArrayLike<number>} array
   * @returns {array is Reals}
   */
  isOwn(array) {
    return array instanceof this.Reals && array.buffer === this.heap;
  }

  /** @type {(side: number, length: number) => Reals} */
  copy(side, length) {
    const { Reals, copies } = this;
    const copy = copies[side] || new Reals(this.heap, this.native.allocate(length * Reals.BYTES_PER_ELEMENT), length);
    copies[side] = copy;
    return copy;
  }
}

/** @type {(options?: import("./cpu.js").LoadOptions) => Promise<import("./cpu.js").Cpu<Reals>>} */
export async function load(options = {}) {
  requireKnown(options, ["precision", "memory", "module"]);
  const { precision = "f32", memory = 256 * 2 ** 20, module } = options;
  if (precision !== "f32" && precision !== "f64") fail(`the precision is '${precision}', and must be f32 or f64`);
  if (!(memory >= 0 && memory <= MOST_BYTES)) fail(`memory must be from 0 to ${MOST_BYTES} bytes, not ${memory}`);
  const native = await Native.start(module || (await moduleAt(locations[precision]())), memory);
  if (Boolean(native.exports.isF64()) !== (precision === "f64")) fail(`the module is not the one for ${precision}`);
  native.advice = `; free arrays, dispose plans, or give load a larger memory than ${memory}`;

  const Reals = precision === "f32" ? Float32Array : Float64Array;
  const machine = { native, heap: native.memory.buffer, Reals };
  /** @type {WeakSet<Reals>} */
  const allocated = new WeakSet();
  return {
    plan: (planOptions) => new Plan(machine, planOptions),
    allocate(length) {
      if (!Number.isSafeInteger(length) || length < 0) fail(`a length is a whole number from 0 on, not ${length}`);
      const array = new Reals(machine.heap, native.allocate(length * Reals.BYTES_PER_ELEMENT), length).fill(0);
      allocated.add(array);
      return array;
    },
    free(array) {
      if (!allocated.delete(array)) fail("this array is not from allocate, or was freed already");
      native.exports.release(array.byteOffset);
    },
  };
}
