// Runs the plans of `argand export` in the caller's WebGL context. argand.d.ts describes the functions. MIT licence.

import { loadFiles } from "./argand-plan.js";
import { Runner } from "./argand-runner.js";

export { checkTransform } from "./argand-plan.js";

/** @type {typeof import("./argand.js").loadPlan} */
export const loadPlan = async (source) =>
  /** @type {import("./argand.js").Plan} */ (await loadFiles(source, "WebGL", ["glsl-es100", "glsl-es300"]));

/** @type {typeof import("./argand.js").createTransform} */
export function createTransform(gl, plan) {
  const runner = new Runner(gl, plan);
  const [input, output] = runner.arrays.slice(0, 2).map((array) => runner.side(array));
  return {
    input,
    output,
    run: (from, to) => runner.run(from, to),
    compute(values) {
      const textures = [input.createTexture(values), output.createTexture()];
      try {
        runner.run(textures[0], textures[1]);
        return output.read(textures[1]);
      } finally {
        for (const texture of textures) gl.deleteTexture(texture);
      }
    },
    dispose: () => runner.dispose(),
  };
}
