// Runs the `wgsl` plans of `argand export` on the caller's device. argand-webgpu.d.ts describes it. MIT licence.

import { arrayTypeOf, fail, lengthOf, loadFiles, textOf } from "./argand-plan.js";

export { checkTransform } from "./argand-plan.js";

/** @typedef {import("./argand-webgpu.js").Plan} Plan */
/** @typedef {import("./argand-webgpu.js").ArrayDescription} ArrayDescription */
/** @typedef {any} Gpu An object of WebGPU, for which TypeScript has no types of its own. */
/** @typedef {{pipeline: Gpu, bindings: Gpu, groups: readonly number[]}} Dispatch */

// The flags have these values in every implementation, but not every one makes their names global.
const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [1, 4, 8, 128];
const [TEXTURE_BINDING, STORAGE_BINDING] = [4, 8];
const COMPUTE = 4;

const FORMATS = { R32F: "r32float", RG32F: "rg32float", RGBA32F: "rgba32float" };

/** @type {typeof import("./argand-webgpu.js").loadPlan} */
export const loadPlan = async (source) => /** @type {Plan} */ (await loadFiles(source, "WebGPU", ["wgsl"]));

/** @param {Gpu} object */
const isTexture = (object) => "format" in object;

/** Of a format such as rgba16float, rg11b10ufloat or RG32F. */
const channelsOf = (/** @type {string} */ format) =>
  format.toLowerCase().replace(/(u?float|[us]norm|e5).*|f$|\d/g, "").length;

/** @type {(array: ArrayDescription, texture: Gpu) => void} */
function requireTexture({ role, type, shape, texture: wanted }, { width, height, format, usage }) {
  if (!wanted) fail(`no texture holds the ${role}, which is ${type} of shape (${shape.join(", ")}); give a buffer`);
  if (width !== wanted.width || height !== wanted.height) {
    fail(`the ${role} must be a texture of ${wanted.width} x ${wanted.height}, not ${width} x ${height}`);
  }
  if (!/^[rb].*(float|norm)/.test(format)) fail(`the ${role} is ${format}, and must have a float or a norm format`);
  const [has, needs] = [channelsOf(format), channelsOf(wanted.format)];
  if (role === "input" && has > needs) {
    fail(`the input is ${format}, and the plan reads only ${needs} of its channels; make an RGBA plan`);
  }
  if (has < needs && !(role === "input" && has === 3)) {
    fail(`the ${role} is ${format}, and the plan needs ${needs} channels`);
  }
  const [flag, name] = role === "input" ? [TEXTURE_BINDING, "TEXTURE_BINDING"] : [STORAGE_BINDING, "STORAGE_BINDING"];
  if (!(usage & flag)) fail(`the ${role} texture needs the usage ${name}`);
}

/** @type {(array: ArrayDescription, object: Gpu) => void} */
function requireSide(array, object) {
  if (!object || !object.usage) fail(`the ${array.role} must be a GPUBuffer or a GPUTexture`);
  if (isTexture(object)) return requireTexture(array, object);
  if (object.size < array.bytes) {
    fail(`the ${array.role} takes ${array.bytes} bytes, and its buffer has ${object.size}`);
  }
  if (!(object.usage & STORAGE)) fail(`the ${array.role} buffer needs the usage STORAGE`);
}

/** @param {boolean} writes */
const bufferEntry = (writes) => ({ buffer: { type: writes ? "storage" : "read-only-storage" } });

/** All that one transform holds on its device. */
class Runner {
  /**
   * @param {Gpu} device
   * @param {Plan} plan
   */
  constructor(device, { description, files }) {
    this.device = device;
    this.description = description;
    this.files = files;
    this.isDisposed = false;
    /** By array. The input and the output get one when they first come as textures. */
    this.buffers = description.arrays.map((array, number) =>
      number < 2 ? null : this.createBuffer(array, array.file ? files.get(array.file) : undefined));
    /** @type {Gpu[]} By pass. */
    this.pipelines = [];
    /** @type {Map<string, Gpu>} Those that copy textures, by their source. */
    this.copies = new Map();
    /** @type {WeakMap<Gpu, WeakMap<Gpu, Dispatch[]>>} By the input, and then the output. */
    this.known = new WeakMap();
  }

  /** @type {(array: ArrayDescription, contents?: ArrayBuffer | ArrayBufferView) => Gpu} */
  createBuffer({ role, bytes }, contents = undefined) {
    const usage = STORAGE | COPY_SRC | COPY_DST;
    const buffer = this.device.createBuffer({ label: `argand ${role}`, size: bytes, usage });
    if (contents) this.device.queue.writeBuffer(buffer, 0, contents);
    return buffer;
  }

  /** @type {(label: string, code: string, entries: object[]) => object} */
  describePipeline(label, code, entries) {
    const { device } = this;
    const layout = device.createBindGroupLayout({
      entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: COMPUTE })),
    });
    return {
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: device.createShaderModule({ label, code }), entryPoint: "main" },
    };
  }

  async compile() {
    this.pipelines = await Promise.all(this.description.passes.map(({ shader, buffers }) => {
      const entries = buffers.map(({ writes }) => bufferEntry(writes));
      const descriptor = this.describePipeline(shader, textOf(this.files.get(shader)), entries);
      return this.device.createComputePipelineAsync(descriptor)
        .catch((/** @type {Error} */ error) => fail(`the device refused ${shader}: ${error.message}`));
    }));
  }

  /** @type {(pipeline: Gpu, resources: Gpu[], groups: readonly number[]) => Dispatch} */
  dispatch(pipeline, resources, groups) {
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const bindings = this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    return { pipeline, bindings, groups };
  }

  /**
   * From the input's texture to a buffer of the runner's, or from such a buffer to the output's texture.
   * @type {(side: number, texture: Gpu) => Dispatch}
   */
  copy(side, texture) {
    const array = this.description.arrays[side];
    const { shader, groups } = /** @type {NonNullable<ArrayDescription["texture"]>} */ (array.texture);
    const { format } = texture;
    const code = textOf(this.files.get(shader)).replace(/(texture_storage_2d<)\w+/, `$1${format}`);
    if (!this.copies.has(code)) {
      const entry = side === 0 ? { texture: { sampleType: "unfilterable-float" } } : { storageTexture: { format } };
      const descriptor = this.describePipeline(shader, code, [entry, bufferEntry(side === 0)]);
      this.copies.set(code, this.device.createComputePipeline(descriptor));
    }
    this.buffers[side] = this.buffers[side] || this.createBuffer(array);
    const view = texture.createView({ dimension: "2d", mipLevelCount: 1, arrayLayerCount: 1 });
    return this.dispatch(this.copies.get(code), [view, { buffer: this.buffers[side] }], groups);
  }

  /** @type {(input: Gpu, output: Gpu) => Dispatch[]} */
  prepare(input, output) {
    const { arrays, passes } = this.description;
    const sides = [input, output];
    sides.forEach((object, side) => requireSide(arrays[side], object));
    if (input === output && !isTexture(input)) fail("WebGPU cannot transform a buffer in place; give two");
    const [before, after] = sides.map((object, side) => (isTexture(object) ? [this.copy(side, object)] : []));
    const resources = arrays.map(({ bytes }, number) =>
      ({ buffer: number < 2 && !isTexture(sides[number]) ? sides[number] : this.buffers[number], size: bytes }));
    const own = passes.map(({ buffers, groups }, pass) =>
      this.dispatch(this.pipelines[pass], buffers.map(({ array }) => resources[array]), [groups]));
    return [...before, ...own, ...after];
  }

  /** @type {(encoder: Gpu, input: Gpu, output: Gpu) => void} */
  encode(encoder, input, output) {
    if (this.isDisposed) fail("the transform was disposed");
    const byOutput = this.known.get(input) || new WeakMap();
    const dispatches = byOutput.get(output) || this.prepare(input, output);
    this.known.set(input, byOutput.set(output, dispatches));
    const pass = encoder.beginComputePass({ label: "argand" });
    for (const { pipeline, bindings, groups } of dispatches) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(...groups);
    }
    pass.end();
  }

  /** @param {(encoder: Gpu) => void} record */
  submit(record) {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** @type {(array: ArrayDescription) => import("./argand-webgpu.js").Side} */
  side(array) {
    const { role, type, shape, bytes, texture } = array;
    const [Numbers, length] = [arrayTypeOf(type), lengthOf(array)];
    /** @type {(buffer: Gpu, values: ArrayLike<number>) => void} */
    const write = (buffer, values) => {
      if (values.length !== length) {
        fail(`the ${role} is ${type} of shape (${shape.join(", ")}), and takes ${length} numbers, ` +
             `not ${values.length}`);
      }
      if (Numbers === Uint16Array && !(values instanceof Uint16Array)) fail(`${type} takes a Uint16Array of bits`);
      const padded = new Numbers(bytes / Numbers.BYTES_PER_ELEMENT);
      padded.set(values);
      this.device.queue.writeBuffer(buffer, 0, padded);
    };
    return {
      type, shape, bytes, length, write,
      texture: texture && { width: texture.width, height: texture.height, format: FORMATS[texture.format] },
      createBuffer: (values) => {
        const buffer = this.createBuffer(array);
        if (values) write(buffer, values);
        return buffer;
      },
      read: async (/** @type {Gpu} */ buffer) => {
        if (!(buffer.size >= bytes && buffer.usage & COPY_SRC)) {
          fail(`the ${role} is read from a buffer of ${bytes} bytes with the usage COPY_SRC`);
        }
        const mapped = this.device.createBuffer({ size: bytes, usage: MAP_READ | COPY_DST });
        try {
          this.submit((encoder) => encoder.copyBufferToBuffer(buffer, 0, mapped, 0, bytes));
          await mapped.mapAsync(MAP_READ).catch((/** @type {Error} */ error) => fail(`cannot read: ${error.message}`));
          return new Numbers(mapped.getMappedRange(), 0, length).slice();
        } finally {
          mapped.destroy();
        }
      },
    };
  }

  dispose() {
    this.isDisposed = true;
    for (const buffer of this.buffers) if (buffer) buffer.destroy();
  }
}

/** @type {typeof import("./argand-webgpu.js").createTransform} */
export async function createTransform(/** @type {Gpu} */ device, plan) {
  if (!device || !device.queue) fail("there is no WebGPU device");
  const { arrays, needs } = plan.description;
  for (const limit of ["maxStorageBufferBindingSize", "maxBufferSize"]) {
    if (needs.storage_block_bytes <= device.limits[limit]) continue;
    fail(`the plan needs a device whose ${limit} is ${needs.storage_block_bytes}; ask for that in requestDevice`);
  }
  device.pushErrorScope("out-of-memory");
  const runner = new Runner(device, plan);
  const [shortage] = await Promise.all([device.popErrorScope(), runner.compile()]).catch((error) => {
    runner.dispose();
    throw error;
  });
  if (shortage) {
    runner.dispose();
    fail(`the device is out of memory: ${shortage.message}`);
  }
  const [input, output] = arrays.slice(0, 2).map((array) => runner.side(array));
  /** @type {(from: Gpu, to: Gpu) => void} */
  const run = (from, to) => runner.submit((encoder) => runner.encode(encoder, from, to));
  return {
    input,
    output,
    run,
    encode: (encoder, from, to) => runner.encode(encoder, from, to),
    async compute(values) {
      /** @type {Gpu[]} */
      const buffers = [input.createBuffer(values), output.createBuffer()];
      try {
        run(buffers[0], buffers[1]);
        return await output.read(buffers[1]);
      } finally {
        for (const buffer of buffers) buffer.destroy();
      }
    },
    dispose: () => runner.dispose(),
  };
}
