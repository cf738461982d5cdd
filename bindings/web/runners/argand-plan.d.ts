// Types for argand-plan.js: what the plans of all targets share. MIT licence.

/** Gives the bytes of one file of an export, by its name. */
export type Reader = (name: string) => Promise<ArrayBuffer | Uint8Array>;

export type Kind = "complex" | "real" | `${"dct" | "dst"}${1 | 2 | 3 | 4}`;
export type Norm = "backward" | "ortho" | "forward";

export interface AnyArray {
  readonly role: "input" | "output" | "table" | "scratch";
  readonly type: string;
  readonly shape: readonly number[];
  readonly bytes: number;
  readonly texture?: { readonly width: number; readonly height: number; readonly shader?: string };
  readonly file?: string;
}

/** The contents of plan.json. */
export interface AnyDescription {
  readonly format: "argand-plan";
  readonly version: 1 | 2;
  readonly target: string;
  readonly transform: {
    readonly kind: Kind;
    readonly inverse: boolean;
    readonly shape: readonly number[];
    readonly axes: readonly number[];
    readonly norm: Norm;
    readonly rgba?: true;
    readonly steps?: string;
    readonly convolution?: object;
  };
  readonly vertex_shader?: string;
  readonly arrays: readonly AnyArray[];
  readonly passes: readonly { readonly shader: string }[];
  readonly test: { readonly input: string; readonly output: string; readonly tolerance: number };
  readonly files: readonly string[];
}

/** An export in memory. It belongs to no context or device, and so outlives a lost one. */
export interface AnyPlan<Description = AnyDescription> {
  readonly description: Description;
  /** The shaders and the tables. */
  readonly files: ReadonlyMap<string, ArrayBuffer | Uint8Array>;
  readonly read: Reader;
}

export interface Verdict {
  /** The relative L2 error. */
  readonly error: number;
  readonly tolerance: number;
  readonly passed: boolean;
}

/** Loads the plan's test vector, and judges the transform by it. */
export function checkTransform(
  transform: { compute(values: ArrayLike<number>): ArrayLike<number> | Promise<ArrayLike<number>> },
  plan: AnyPlan,
): Promise<Verdict>;

// The rest is for the runners alone.

export function loadFiles(source: string | URL | Reader, runner: string, targets: string[]): Promise<AnyPlan>;
export function fail(reason: string): never;
export function textOf(bytes: BufferSource | undefined): string;
export function lengthOf(array: AnyArray): number;
export function arrayTypeOf(
  type: string,
): Float32ArrayConstructor | Int16ArrayConstructor | Uint16ArrayConstructor | Uint8ArrayConstructor;
