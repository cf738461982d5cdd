// Floats in 8-bit texels. pack.d.ts describes the functions.

import { locations } from "./locations.js";
import { Native, fail, moduleAt, requireKnown } from "./wasm.js";

/** @type {typeof import("./pack.js").loadFormat} */
export async function loadFormat(name, range) {
  if (range && range.length !== 2) fail(`a range is two numbers, not ${range}`);
  const native = await Native.start(await moduleAt(locations.pack()), 64 * 2 ** 20);
  const facts = native.allocate(6 * 8);
  const format = native.call("parse", `${name}`, range || [], facts);
  const [bits, channels, lowest, highest, maxError, maxRelativeError] =
    new Float64Array(native.memory.buffer, facts, 6);

  /**
   * Calls `work` with room for so many values, and for their texels.
   * @type {<T>(isF64: boolean, count: number,
   *            work: (values: Float32Array | Float64Array, texels: Uint8Array) => T) => T}
   */
  const withRoom = (isF64, count, work) => {
    const [Reals, texelBytes] = [isF64 ? Float64Array : Float32Array, (4 * count) / channels];
    const block = native.allocate(count * Reals.BYTES_PER_ELEMENT + texelBytes);
    try {
      const values = new Reals(native.memory.buffer, block, count);
      return work(values, new Uint8Array(native.memory.buffer, block + values.byteLength, texelBytes));
    } finally {
      native.exports.release(block);
    }
  };

  /** @type {(texels: ArrayLike<number>, isF64: boolean) => Float32Array | Float64Array} */
  const decode = (texels, isF64) => {
    if (texels.length % 4 !== 0) fail(`a texel is four bytes, and there are ${texels.length}`);
    return withRoom(isF64, (texels.length / 4) * channels, (values, bytes) => {
      bytes.set(texels);
      native.call("decode", format, isF64, values.byteOffset, values.length, bytes.byteOffset);
      return values.slice();
    });
  };

  return {
    bits, channels, maxError, maxRelativeError,
    range: [lowest, highest],
    encode(values, options = {}) {
      requireKnown(options, ["clamp"]);
      if (values.length % channels !== 0) fail(`${name} takes values in threes, and there are ${values.length}`);
      const isF64 = !(values instanceof Float32Array);
      return withRoom(isF64, values.length, (copy, texels) => {
        copy.set(values);
        native.call("encode", format, isF64, copy.byteOffset, copy.length, texels.byteOffset, Boolean(options.clamp));
        return texels.slice();
      });
    },
    decode: (texels) => /** @type {Float32Array} */ (decode(texels, false)),
    decodeF64: (texels) => /** @type {Float64Array} */ (decode(texels, true)),
  };
}
