// Floats in the four bytes of 8-bit texels. The bytes are those of `argand pack`.

export interface Format {
  readonly bits: number;
  /** The values in one texel: 3 for a colour, and else 1. */
  readonly channels: number;
  /** The lowest and the highest finite value. */
  readonly range: readonly [number, number];
  /** A value v in range comes back within max(`maxError`, `maxRelativeError` · |v|). */
  readonly maxError: number;
  readonly maxRelativeError: number;
  /** R, G, B and A for each value or colour. One that is out of range throws, unless `clamp` is set. */
  encode(values: ArrayLike<number>, options?: { clamp?: boolean }): Uint8Array;
  decode(texels: ArrayLike<number>): Float32Array;
  /** The same with every digit of the formats that are finer than a 32-bit float. */
  decodeF64(texels: ArrayLike<number>): Float64Array;
}

/** By a name that `argand formats` lists. Only "linear16", "linear24" and "rgbm" take a range. */
export function loadFormat(name: string, range?: readonly [number, number]): Promise<Format>;
