// Where the WebAssembly lies, in the form that bundlers recognise.
export const locations = {
  f32: () => new URL("../wasm/cpu-f32.wasm", import.meta.url),
  f64: () => new URL("../wasm/cpu-f64.wasm", import.meta.url),
  pack: () => new URL("../wasm/pack.wasm", import.meta.url),
  planner: () => new URL("../wasm/planner.wasm", import.meta.url),
};
