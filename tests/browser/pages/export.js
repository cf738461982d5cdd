// @ts-nocheck
// Uses the export in the folder "out" through the module that came with it.
import { load, save } from "./files.js";
import { createContext, disturb, unchangedBy } from "./host.js";
import { checkTransform, createTransform, loadPlan } from "./out/argand.js";

const testInput = async () => new Float32Array(await (await load("out/test-input.bin")).arrayBuffer());

export async function compute(version) {
  const plan = await loadPlan("out");
  const gl = createContext(version);
  const transform = createTransform(gl, plan);
  await save("result.bin", transform.compute(await testInput()));
  const verdict = await checkTransform(transform, plan);
  gl.getExtension("WEBGL_lose_context").loseContext();
  return verdict;
}

export async function computeInPlace(version) {
  const plan = await loadPlan(async (name) => new Uint8Array(await (await load(`out/${name}`)).arrayBuffer()));
  const { input, run } = createTransform(createContext(version), plan);
  const texture = input.createTexture(await testInput());
  run(texture, texture);
  await save("result.bin", input.read(texture));
}

/** From the red of an 8-bit picture to a texture of half floats. */
export async function computeInOtherFormats(texels) {
  const gl = createContext(2);
  const { input, output, run } = createTransform(gl, await loadPlan("out"));
  const [half, picture] = [[output, gl.RGBA16F], [input, gl.RGBA8]].map(([{ width, height }, format]) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    return texture;
  });
  const bytes = new Uint8Array(texels);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, input.width, input.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  run(picture, half);
  await save("result.bin", output.read(half));
}

export async function computeInAwkwardHost(version, hidden) {
  const [plan, values] = [await loadPlan("out/plan.json"), await testInput()];
  const gl = createContext(version, hidden);

  // The host's own texture, which as it stands cannot be sampled: it asks for mipmaps and has none.
  const { format, width, height } = plan.description.arrays[0].texture;
  const [empty, source] = [gl.createTexture(), gl.createTexture()];
  gl.bindTexture(gl.TEXTURE_2D, empty);
  gl.bindTexture(gl.TEXTURE_2D, source);
  if (format === "RGBA8") gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  else gl.texImage2D(gl.TEXTURE_2D, 0, gl[format], width, height, 0, gl.RED, gl.FLOAT, null);
  disturb(gl);
  if (gl.getError()) throw new Error("the host itself is at fault");

  const { input, output, run, dispose } = unchangedBy(gl, () => createTransform(gl, plan));
  const target = unchangedBy(gl, () => output.createTexture());
  unchangedBy(gl, () => input.write(source, values), source);
  unchangedBy(gl, () => run(source, target), source);
  await save("result.bin", unchangedBy(gl, () => output.read(target)));
  await save("source.bin", input.read(source));
  const refusal = unchangedBy(gl, () => reasonOf(() => run(source, empty)), source);
  unchangedBy(gl, dispose);
  return refusal;
}

/** Counts the calls that make and delete objects, and names those of a second run that allocate or wait. */
export async function traceCalls(version) {
  const gl = createContext(version);
  const calls = [];
  for (const name in gl) {
    const method = gl[name];
    if (typeof method === "function") gl[name] = (...values) => calls.push(name) && method.apply(gl, values);
  }
  const transform = createTransform(gl, await loadPlan("out"));
  const textures = [transform.input.createTexture(), transform.output.createTexture()];
  transform.run(...textures);
  const start = calls.length;
  transform.run(...textures);
  const costly = calls.slice(start).filter((name) => /^create|Image|Data|read|check|getError|finish/.test(name));
  transform.compute(await testInput());
  textures.forEach((texture) => gl.deleteTexture(texture));
  transform.dispose();
  const count = (verb) => calls.filter((name) => name.startsWith(verb)).length;
  return { costly, created: count("create"), deleted: count("delete") };
}

function reasonOf(call) {
  try {
    call();
    return "no error";
  } catch (error) {
    return error.message;
  }
}

export const reasonForRefusal = (source, version) =>
  loadPlan(source).then((plan) => reasonOf(() => createTransform(createContext(version), plan)), String);

export async function misuse() {
  const plan = await loadPlan("out");
  const gl = createContext(2);
  const { input, output, run, compute } = createTransform(gl, plan);
  const [signal, spectrum] = [input.createTexture(), output.createTexture()];
  const disposed = createTransform(gl, plan);
  disposed.dispose();
  const reasons = {
    length: reasonOf(() => compute([1, 2, 3])),
    swapped: reasonOf(() => run(spectrum, signal)),
    array: reasonOf(() => run(new Float32Array(input.length), spectrum)),
    disposed: reasonOf(() => disposed.run(signal, spectrum)),
  };

  const loser = gl.getExtension("WEBGL_lose_context");
  const event = (name) => new Promise((resolve) => gl.canvas.addEventListener(name, resolve));
  gl.canvas.addEventListener("webglcontextlost", (loss) => loss.preventDefault());
  loser.loseContext();
  reasons.lost = reasonOf(() => run(signal, spectrum));
  await event("webglcontextlost");
  setTimeout(() => loser.restoreContext());
  await event("webglcontextrestored");
  reasons.restored = reasonOf(() => run(signal, spectrum));
  await save("result.bin", createTransform(gl, plan).compute(await testInput()));
  return reasons;
}

export async function reasonForNarrowOutput() {
  const gl = createContext(2);
  const { input, output, run } = createTransform(gl, await loadPlan("out"));
  const narrow = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, narrow);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RG32F, output.width, output.height);
  return reasonOf(() => run(input.createTexture(), narrow));
}
