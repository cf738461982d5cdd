// Types for argand-webgpu.js, which runs the plans of `argand export --target wgsl`. MIT licence.

import type { AnyArray, AnyDescription, AnyPlan, Reader } from "./argand-plan.js";

export type { Reader, Verdict } from "./argand-plan.js";
export { checkTransform } from "./argand-plan.js";

// These merge with the real ones where a program has WebGPU's types.
declare global {
  interface GPUDevice {}
  interface GPUBuffer {}
  interface GPUTexture {}
  interface GPUCommandEncoder {}
}

export interface ArrayDescription extends AnyArray {
  readonly texture?: {
    readonly format: "R32F" | "RG32F" | "RGBA32F";
    readonly width: number;
    readonly height: number;
    readonly shader: string;
    readonly groups: readonly number[];
  };
}

export interface Description extends AnyDescription {
  readonly target: "wgsl";
  readonly needs: { readonly storage_block_bytes: number };
  readonly arrays: readonly ArrayDescription[];
  readonly passes: readonly {
    readonly shader: string;
    readonly buffers: readonly { readonly binding: number; readonly array: number; readonly writes: boolean }[];
    readonly groups: number;
  }[];
}

export type Plan = AnyPlan<Description>;

/** 16-bit floats are their bits, in a `Uint16Array`. */
export type Numbers = Float32Array | Int16Array | Uint16Array | Uint8Array;

/** The input or the output of a transform. Values are row-major, with the real part of a complex number first. */
export interface Side {
  /** As in plan.json: "float32", "complex64", "int16" and so on. */
  readonly type: string;
  readonly shape: readonly number[];
  /** The count of numbers: two for each complex element. */
  readonly length: number;
  readonly bytes: number;
  /** The size of a texture that can stand for it, and a format that loses nothing. Only f32 has one. */
  readonly texture?: { readonly width: number; readonly height: number; readonly format: string };
  /** A buffer that holds `values` or zeros. The caller destroys it. */
  createBuffer(values?: ArrayLike<number>): GPUBuffer;
  write(buffer: GPUBuffer, values: ArrayLike<number>): void;
  read(buffer: GPUBuffer): Promise<Numbers>;
}

/** A plan on one device. */
export interface Transform {
  readonly input: Side;
  readonly output: Side;
  /**
   * Records one compute pass. Buffers need the usage STORAGE and must differ. An input texture needs
   * TEXTURE_BINDING, an output one STORAGE_BINDING, and they may be the same. It allocates only when it first
   * meets a pair. Throws if a texture's channels would be lost.
   */
  encode(encoder: GPUCommandEncoder, input: GPUBuffer | GPUTexture, output: GPUBuffer | GPUTexture): void;
  /** The same with an encoder of its own, which it submits. */
  run(input: GPUBuffer | GPUTexture, output: GPUBuffer | GPUTexture): void;
  /** Uploads, runs and reads back. */
  compute(values: ArrayLike<number>): Promise<Numbers>;
  /** Destroys its buffers. */
  dispose(): void;
}

/** Loads an export from the URL of its folder or of its plan.json, or through a reader. */
export function loadPlan(source: string | URL | Reader): Promise<Plan>;

/** Compiles the shaders and uploads the tables. Rejects if the device cannot run the plan. */
export function createTransform(device: GPUDevice, plan: Plan): Promise<Transform>;
