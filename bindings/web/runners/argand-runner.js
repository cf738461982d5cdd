// Part of argand.js: the textures and the draws of one plan in one context. MIT licence.

import { fail, textOf } from "./argand-plan.js";
import { CORNER_ATTRIBUTE, Loan, exactSampling, extensionsOf, isWebGL2 } from "./argand-state.js";

/** @typedef {import("./argand.js").Context} Context */
/** @typedef {import("./argand.js").Plan} Plan */
/** @typedef {import("./argand.js").ArrayDescription} ArrayDescription */
/** @typedef {import("./argand.js").TextureDescription} TextureDescription */

/** WebGL cannot be asked for a texture's size, so only those made here can be checked. */
const layouts = /** @type {WeakMap<WebGLTexture, string>} */ (new WeakMap());

/** @type {<T>(object: T | null) => T} */
const made = (object) => object || fail("the WebGL context is lost");

/** @param {TextureDescription} texture */
const layoutOf = ({ width, height, format }) => `${width} x ${height} ${format}`;

/** @param {Context} gl */
export const hasFloatTargets = (gl) => isWebGL2(gl) && Boolean(gl.getExtension("EXT_color_buffer_float"));

/** @param {Context} gl */
export function largestTexture(gl) {
  if (!gl) fail("there is no WebGL context");
  if (gl.isContextLost()) fail("the WebGL context is lost");
  return Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), ...gl.getParameter(gl.MAX_VIEWPORT_DIMS));
}

/** @type {(gl: Context, description: Plan["description"]) => void} */
function requireAbilities(gl, { target, needs }) {
  const most = largestTexture(gl);
  if (target === "glsl-es300" && !hasFloatTargets(gl)) {
    fail("glsl-es300 needs WebGL 2 with EXT_color_buffer_float; export glsl-es100 for this context");
  }
  if (made(gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)).precision < 23) {
    fail("this GPU's fragment shaders have no 32-bit floats (highp)");
  }
  if (needs.texture_size > most) {
    fail(`the plan needs textures of ${needs.texture_size} texels a side; export it with --max-texture-size ${most}`);
  }
}

/**
 * The internal format, the format and the type of a texture, and the floats in each texel.
 * @type {(gl: Context, format: TextureDescription["format"]) => number[]}
 */
function storageOf(gl, format) {
  if (format === "RGBA8" || !isWebGL2(gl)) return [gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, 1];
  if (format === "RGBA32F") return [gl.RGBA32F, gl.RGBA, gl.FLOAT, 4];
  return format === "R32F" ? [gl.R32F, gl.RED, gl.FLOAT, 1] : [gl.RG32F, gl.RG, gl.FLOAT, 2];
}

/** @type {(gl: Context, array: ArrayDescription, texture: WebGLTexture, values: ArrayLike<number>) => void} */
function upload(gl, { texture: { format, width, height } }, texture, values) {
  const [, channels, channelType, floatsInTexel] = storageOf(gl, format);
  const floats = new Float32Array(width * height * floatsInTexel);
  floats.set(values);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  const texels = format === "RGBA8" ? new Uint8Array(floats.buffer) : floats;
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, channels, channelType, texels);
}

/**
 * Reads the bound framebuffer.
 * @type {(gl: Context, array: ArrayDescription) => Float32Array}
 */
function download(gl, { texture: { format, width, height }, bytes }) {
  const [, , channelType, floatsInTexel] = storageOf(gl, format);
  const texels = new (format === "RGBA8" ? Uint8Array : Float32Array)(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, channelType, texels); // WebGL promises no format but RGBA.
  if (format === "RGBA8") return new Float32Array(texels.buffer.slice(0, bytes));
  const values = new Float32Array(bytes / 4);
  for (let i = 0, at = 0; i < values.length; at += 4) {
    for (let channel = 0; channel < floatsInTexel; ++channel) values[i++] = texels[at + channel];
  }
  return values;
}

/** @type {(gl: Context, array: ArrayDescription) => WebGLTexture} */
function allocate(gl, { texture: { format, width, height } }) {
  const [internal, channels, channelType] = storageOf(gl, format);
  const texture = made(gl.createTexture());
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const [name, value] of exactSampling(gl)) gl.texParameteri(gl.TEXTURE_2D, name, value);
  gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, channels, channelType, null);
  layouts.set(texture, layoutOf({ format, width, height }));
  return texture;
}

/** @type {(array: ArrayDescription, texture: WebGLTexture) => void} */
function requireTexture({ role, texture: wanted }, texture) {
  if (String(texture) !== "[object WebGLTexture]") fail(`the ${role} must be a WebGLTexture`);
  const layout = layouts.get(texture) || layoutOf(wanted);
  if (layout !== layoutOf(wanted)) fail(`the ${role} must be a ${layoutOf(wanted)} texture, not ${layout}`);
}

/** @type {(array: ArrayDescription, values: ArrayLike<number>) => void} */
function requireLength({ role, type, shape, bytes }, { length }) {
  if (length === bytes / 4) return;
  fail(`the ${role} is ${type} of shape (${shape.join(", ")}), and takes ${bytes / 4} floats, not ${length}`);
}

/** All that one transform holds in its context. */
export class Runner {
  /**
   * @param {Context} gl
   * @param {Plan} plan
   */
  constructor(gl, { description, files }) {
    requireAbilities(gl, description);
    this.gl = gl;
    this.extensions = extensionsOf(gl);
    this.arrays = description.arrays;
    /** Why it can no longer be used, or empty. */
    this.end = "";
    /** @type {(() => void)[]} */
    this.deleters = [];
    /** @type {WeakSet<WebGLTexture>} */
    this.drawable = new WeakSet();
    /** @type {WeakSet<WebGLTexture>} */
    this.wideEnough = new WeakSet();

    const onLoss = () => {
      this.end = "the WebGL context was lost; create the transform again once it is restored";
      this.deleters.length = 1; // The objects went with it.
    };
    gl.canvas.addEventListener("webglcontextlost", onLoss);
    this.deleters.push(() => gl.canvas.removeEventListener("webglcontextlost", onLoss));

    const loan = new Loan(gl, this.extensions);
    try {
      loan.forTransfers();
      this.framebuffer = this.own(gl.createFramebuffer(), gl.deleteFramebuffer);
      this.corners = this.own(gl.createBuffer(), gl.deleteBuffer);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.corners);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
      this.vertexArray = this.createVertexArray();
      this.sampler = this.createSampler();
      this.textures = this.arrays.map((array) => this.createArray(array, files));
      this.passes = this.createPasses(description, files);
      this.units = Math.max(...this.passes.map((pass) => pass.samplers.length));
    } catch (error) {
      this.dispose();
      throw error;
    } finally {
      loan.giveBack();
    }
  }

  dispose() {
    this.end = "the transform was disposed";
    for (const deleter of this.deleters.splice(0)) deleter();
  }

  /** @type {<T>(object: T | null, deleter: (object: T | null) => void, owner?: object) => T} */
  own(object, deleter, owner = this.gl) {
    this.deleters.push(() => deleter.call(owner, object));
    return made(object);
  }

  /** @type {<T>(work: (loan: Loan) => T) => T} */
  borrow(work) {
    if (this.end || this.gl.isContextLost()) fail(this.end || "the WebGL context is lost");
    const loan = new Loan(this.gl, this.extensions);
    try {
      return work(loan);
    } finally {
      loan.giveBack();
    }
  }

  /** @returns {WebGLVertexArrayObject | null} */
  createVertexArray() {
    const { gl } = this;
    const { vertexArrays } = this.extensions;
    if (isWebGL2(gl)) return this.own(gl.createVertexArray(), gl.deleteVertexArray);
    if (!vertexArrays) return null;
    return this.own(vertexArrays.createVertexArrayOES(), vertexArrays.deleteVertexArrayOES, vertexArrays);
  }

  createSampler() {
    const { gl } = this;
    if (!isWebGL2(gl)) return null;
    const sampler = this.own(gl.createSampler(), gl.deleteSampler);
    for (const [name, value] of exactSampling(gl)) gl.samplerParameteri(sampler, name, value);
    return sampler;
  }

  /** @type {(array: ArrayDescription, files: Plan["files"]) => WebGLTexture | null} */
  createArray(array, files) {
    if (array.role === "input" || array.role === "output") return null;
    const texture = this.own(allocate(this.gl, array), this.gl.deleteTexture);
    const table = files.get(array.file || "");
    if (table) upload(this.gl, array, texture, new Float32Array(table));
    else this.target(array, texture);
    return texture;
  }

  /**
   * Every shader is sent off before any is waited for, so that the browser can compile them side by side.
   * @param {Plan["description"]} description
   * @param {Plan["files"]} files
   */
  createPasses({ vertex_shader, passes }, files) {
    const { gl } = this;
    /** @type {(type: number, name: string) => WebGLShader} */
    const compile = (type, name) => {
      const shader = this.own(gl.createShader(type), gl.deleteShader);
      gl.shaderSource(shader, textOf(files.get(name)));
      gl.compileShader(shader);
      return shader;
    };
    const vertex = compile(gl.VERTEX_SHADER, vertex_shader);
    /** @type {Map<string, {program: WebGLProgram, fragment: WebGLShader}>} */
    const linked = new Map();
    for (const name of new Set(passes.map((pass) => pass.shader))) {
      const program = this.own(gl.createProgram(), gl.deleteProgram);
      const fragment = compile(gl.FRAGMENT_SHADER, name);
      gl.attachShader(program, vertex);
      gl.attachShader(program, fragment);
      gl.bindAttribLocation(program, CORNER_ATTRIBUTE, "corner");
      gl.linkProgram(program);
      linked.set(name, { program, fragment });
    }
    return passes.map(({ shader, samplers, uniforms, target }) => {
      const { program, fragment } = made(linked.get(shader) || null);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        fail(`the browser refused ${shader}: ${gl.getShaderInfoLog(fragment) || gl.getProgramInfoLog(program)}`);
      }
      return {
        program,
        samplers: samplers.map(({ name, array }) => ({ location: gl.getUniformLocation(program, name), array })),
        uniforms: uniforms.map(({ name, value }) => ({ location: gl.getUniformLocation(program, name), value })),
        target,
      };
    });
  }

  /**
   * Binds the framebuffer with `texture` in it. Its status is asked once for each texture, since asking stalls.
   * @param {ArrayDescription} array
   * @param {WebGLTexture | null} texture
   */
  target({ role }, texture) {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (!texture || this.drawable.has(texture)) return;
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      fail(`the ${role} texture has no storage that this context can draw to`);
    }
    this.drawable.add(texture);
  }

  /**
   * Refuses an output with fewer channels than the result has. It asks once for each texture.
   * @param {ArrayDescription} array
   * @param {WebGLTexture} texture
   */
  requireChannels(array, texture) {
    const { gl } = this;
    const needed = storageOf(gl, array.texture.format)[3];
    if (!isWebGL2(gl) || needed === 1 || this.wideEnough.has(texture)) return;
    this.target(array, texture);
    const last = needed === 2 ? gl.FRAMEBUFFER_ATTACHMENT_GREEN_SIZE : gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE;
    if (!gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, last)) {
      fail(`the output has ${needed} channels, and its texture has fewer; give one such as ${array.texture.format}`);
    }
    this.wideEnough.add(texture);
  }

  /** @type {(input: WebGLTexture, output: WebGLTexture) => void} */
  run(input, output) {
    const { gl } = this;
    const [from, to] = this.arrays;
    requireTexture(from, input);
    requireTexture(to, output);
    if (input === output && (from.type !== to.type || String(from.shape) !== String(to.shape))) {
      fail("this transform cannot be done in place; give it two textures");
    }
    this.borrow((loan) => {
      loan.forDraws();
      loan.useCorners(this.vertexArray, this.corners);
      for (let unit = 0; unit < this.units; ++unit) {
        loan.keepUnit(unit);
        if (isWebGL2(gl)) gl.bindSampler(unit, this.sampler);
      }
      if (!isWebGL2(gl)) loan.sampleExactly(input);
      loan.undo.push(() => this.target(to, null)); // An attached texture would outlive its deletion.
      this.requireChannels(to, output);
      const textures = [input, output, ...this.textures.slice(2)];
      for (const { program, samplers, uniforms, target } of this.passes) {
        gl.useProgram(program);
        samplers.forEach(({ location, array }, unit) => {
          gl.activeTexture(gl.TEXTURE0 + unit);
          gl.bindTexture(gl.TEXTURE_2D, textures[array]);
          gl.uniform1i(location, unit);
        });
        for (const { location, value } of uniforms) gl.uniform1f(location, value);
        this.target(this.arrays[target], textures[target]);
        gl.viewport(0, 0, this.arrays[target].texture.width, this.arrays[target].texture.height);
        gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      }
    });
  }

  /** @type {(array: ArrayDescription) => import("./argand.js").Side} */
  side(array) {
    const { gl } = this;
    /** @type {<T>(work: (loan: Loan) => T) => T} */
    const transfer = (work) =>
      this.borrow((loan) => {
        loan.forTransfers();
        return work(loan);
      });
    return {
      ...array.texture,
      type: array.type,
      shape: array.shape,
      length: array.bytes / 4,
      createTexture: (values) =>
        transfer(() => {
          if (values) requireLength(array, values);
          const texture = allocate(gl, array);
          if (values) upload(gl, array, texture, values);
          return texture;
        }),
      write(texture, values) {
        requireTexture(array, texture);
        requireLength(array, values);
        transfer(() => upload(gl, array, texture, values));
      },
      read: (texture) =>
        transfer((loan) => {
          requireTexture(array, texture);
          loan.undo.push(() => this.target(array, null));
          this.target(array, texture);
          const values = download(gl, array);
          return gl.isContextLost() ? fail("the WebGL context is lost") : values;
        }),
    };
  }
}
