// Types for argand.js, which runs the plans of `argand export` in WebGL. MIT licence.

import type { AnyArray, AnyDescription, AnyPlan, Reader } from "./argand-plan.js";

export type { Reader, Verdict } from "./argand-plan.js";
export { checkTransform } from "./argand-plan.js";

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

export interface TextureDescription {
  readonly format: "RGBA8" | "R32F" | "RG32F" | "RGBA32F";
  readonly width: number;
  readonly height: number;
}

export interface ArrayDescription extends AnyArray {
  readonly type: "float32" | "complex64";
  readonly texture: TextureDescription;
}

export interface PassDescription {
  readonly shader: string;
  readonly samplers: readonly { readonly name: string; readonly array: number }[];
  readonly uniforms: readonly { readonly name: string; readonly type: "float"; readonly value: number }[];
  readonly target: number;
}

/** The contents of plan.json. */
export interface Description extends AnyDescription {
  readonly target: "glsl-es100" | "glsl-es300";
  readonly needs: { readonly texture_size: number };
  readonly vertex_shader: string;
  readonly arrays: readonly ArrayDescription[];
  readonly passes: readonly PassDescription[];
}

export type Plan = AnyPlan<Description>;

/** The input or the output of a transform. Values are row-major, with the real part of a complex number first. */
export interface Side extends TextureDescription {
  readonly type: "float32" | "complex64";
  readonly shape: readonly number[];
  /** The number of floats: two for each complex element. */
  readonly length: number;
  /** A texture of the right size and format, holding `values` or zeros. The caller deletes it. */
  createTexture(values?: ArrayLike<number>): WebGLTexture;
  write(texture: WebGLTexture, values: ArrayLike<number>): void;
  /** Waits for the GPU. */
  read(texture: WebGLTexture): Float32Array;
}

/** A plan in one context. Every method leaves the state of the context as it was. */
export interface Transform {
  readonly input: Side;
  readonly output: Side;
  /** Queues the draws. The two may be one texture if they have the same type and shape. */
  run(input: WebGLTexture, output: WebGLTexture): void;
  /** Uploads, runs and reads back. */
  compute(values: ArrayLike<number>): Float32Array;
  /** Deletes all that the transform holds in the context. */
  dispose(): void;
}

/** Loads an export from the URL of its folder or of its plan.json, or through a reader. */
export function loadPlan(source: string | URL | Reader): Promise<Plan>;

/** Compiles the shaders and uploads the tables. Throws if the context cannot run the plan. */
export function createTransform(gl: Context, plan: Plan): Transform;
