// Runs the JavaScript that `argand shader` prints.
import { load, save } from "./files.js";

/**
 * @param {string} source
 * @param {string} name
 */
function functionOf(source, name) {
  return new Function(`"use strict";\n${source}\nreturn ${name};`)();
}

/**
 * @param {string} source
 * @param {string} name
 * @param {unknown[]} parameters
 */
export function callOnce(source, name, parameters) {
  return functionOf(source, name)(...parameters);
}

/**
 * Encodes values.f64 to encoded.u8, and decodes texels.u8 to decoded.f64.
 * @param {string} source
 * @param {string} stem
 * @param {number} channels
 */
export async function convert(source, stem, channels) {
  const encode = functionOf(source, `${stem}_encode`);
  const decode = functionOf(source, `${stem}_decode`);
  const values = new Float64Array(await (await load("values.f64")).arrayBuffer());
  const texels = new Uint8Array(await (await load("texels.u8")).arrayBuffer());
  const places = Array.from({ length: texels.length / 4 }, (_, i) => i);
  const valueAt = (/** @type {number} */ i) => (channels === 1 ? values[i] : values.subarray(3 * i, 3 * i + 3));
  await save("encoded.u8", Uint8Array.from(places.flatMap((i) => encode(valueAt(i), true))));
  await save("decoded.f64", Float64Array.from(places.flatMap((i) => decode(texels, 4 * i))));
}
