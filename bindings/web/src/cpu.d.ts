// Fourier transforms of any size on the CPU, in WebAssembly SIMD. Failures throw an `Error` that names the cause.

import type { Kind, Norm } from "../runners/argand-plan.js";

export type { Kind, Norm };

export interface PlanOptions {
  /** Of the signal, slowest axis first. */
  shape: readonly number[];
  /** The axes to transform; the others form a batch. By default all. -1 is the last. */
  axes?: readonly number[];
  /** "complex" by default. "real" keeps n/2+1 bins of the last of `axes`. The others are SciPy's. */
  kind?: Kind;
  /** Which direction is divided by the length: by default "backward", as in NumPy. */
  norm?: Norm;
}

/**
 * Arrays are row-major, with the real part of a complex number first. Those from `allocate`, and their subarrays,
 * are used where they lie; any other is copied. Input and output may be the same array.
 */
export interface Plan<Reals> {
  readonly shape: readonly number[];
  readonly spectrumShape: readonly number[];
  /** The lengths of the arrays: two for each complex element. */
  readonly signalLength: number;
  readonly spectrumLength: number;
  /** Returns `spectrum`, which by default is a new ordinary array. */
  forward(signal: ArrayLike<number>, spectrum?: Reals): Reals;
  inverse(spectrum: ArrayLike<number>, signal?: Reals): Reals;
  /** Frees its tables, which the garbage collector does not do while the `Cpu` lives. */
  dispose(): void;
}

export interface Cpu<Reals> {
  plan(options: PlanOptions): Plan<Reals>;
  /** Zeros that plans need not copy. The array stays valid until `free`. */
  allocate(length: number): Reals;
  free(array: Reals): void;
}

export interface LoadOptions {
  /** Of the arithmetic and the arrays: "f32" by default. Each is a download of its own. */
  precision?: "f32" | "f64";
  /** The bytes for plans and arrays, up to 2 GiB: 256 MiB by default. Pages cost nothing until they are used. */
  memory?: number;
  /** `argand/wasm/cpu-f32.wasm` or `cpu-f64.wasm`, compiled, for a place that cannot fetch, such as a worklet. */
  module?: WebAssembly.Module;
}

/** Each call gives a `Cpu` with memory of its own. */
export function load(options?: LoadOptions & { precision?: "f32" }): Promise<Cpu<Float32Array>>;
export function load(options: LoadOptions & { precision: "f64" }): Promise<Cpu<Float64Array>>;
