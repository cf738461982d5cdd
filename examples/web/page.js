/** @typedef {import("../../bindings/web/src/cpu.js").Cpu<Float32Array>} Cpu */

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const canvas = (/** @type {string} */ id) => /** @type {HTMLCanvasElement} */ (element(id));
export const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @param {string} trouble */
export function report(trouble) {
  element("trouble").textContent = trouble;
}
