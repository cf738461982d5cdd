// Types for argand.js, which runs the plans of `argand export` in WebGL. MIT licence.

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** Gives the bytes of one file of an export, by its name. */
export type Reader = (name: string) => Promise<ArrayBuffer | Uint8Array>;

export interface TextureDescription {
  readonly format: "RGBA8" | "R32F" | "RG32F";
  readonly width: number;
  readonly height: number;
}

export interface ArrayDescription {
  readonly role: "input" | "output" | "table" | "scratch";
  readonly type: "float32" | "complex64";
  readonly shape: readonly number[];
  readonly bytes: number;
  readonly texture: TextureDescription;
  readonly file?: string;
}

export interface PassDescription {
  readonly shader: string;
  readonly samplers: readonly { readonly name: string; readonly array: number }[];
  readonly uniforms: readonly { readonly name: string; readonly type: "float"; readonly value: number }[];
  readonly target: number;
}

/** The contents of plan.json. */
export interface Description {
  readonly format: "argand-plan";
  readonly version: 1;
  readonly target: "glsl-es100" | "glsl-es300";
  readonly transform: {
    readonly kind: "complex" | "real" | `${"dct" | "dst"}${1 | 2 | 3 | 4}`;
    readonly inverse: boolean;
    readonly shape: readonly number[];
    readonly axes: readonly number[];
    readonly norm: "backward" | "ortho" | "forward";
  };
  readonly needs: { readonly texture_size: number };
  readonly vertex_shader: string;
  readonly arrays: readonly ArrayDescription[];
  readonly passes: readonly PassDescription[];
  readonly test: { readonly input: string; readonly output: string; readonly tolerance: number };
  readonly files: readonly string[];
}

/** An export in memory. It belongs to no context, and so outlives a lost one. */
export interface Plan {
  readonly description: Description;
  /** The shaders and the tables. */
  readonly files: ReadonlyMap<string, ArrayBuffer | Uint8Array>;
  readonly read: Reader;
}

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

export interface Verdict {
  /** The relative L2 error. */
  readonly error: number;
  readonly tolerance: number;
  readonly passed: boolean;
}

/** Loads an export from the URL of its folder or of its plan.json, or through a reader. */
export function loadPlan(source: string | URL | Reader): Promise<Plan>;

/** Compiles the shaders and uploads the tables. Throws if the context cannot run the plan. */
export function createTransform(gl: Context, plan: Plan): Transform;

/** Loads the plan's test vector, and judges the transform by it. */
export function checkTransform(transform: Transform, plan: Plan): Promise<Verdict>;
