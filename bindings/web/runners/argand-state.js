// Part of argand.js: borrowing the caller's WebGL context, and giving it back as it was. MIT licence.

/** @typedef {import("./argand.js").Context} Context */
/** @typedef {ReturnType<typeof extensionsOf>} Extensions */

export const CORNER_ATTRIBUTE = 0;

/** @type {(gl: Context) => gl is WebGL2RenderingContext} */
export const isWebGL2 = (gl) => "texStorage2D" in gl;

/** @param {Context} gl */
export const exactSampling = (gl) => [
  [gl.TEXTURE_MIN_FILTER, gl.NEAREST],
  [gl.TEXTURE_MAG_FILTER, gl.NEAREST],
  [gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE],
  [gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE],
];

/**
 * Those that add state which a draw depends on. Each is null where the context lacks it.
 * @param {Context} gl
 */
export function extensionsOf(gl) {
  const get = (/** @type {string} */ name) => gl.getExtension(name);
  return {
    vertexArrays: get("OES_vertex_array_object"),
    instancing: get("ANGLE_instanced_arrays"),
    indexed: get("OES_draw_buffers_indexed"),
    clipControl: get("EXT_clip_control"),
  };
}

/** The context for the length of one call: each change is noted, so that `giveBack` can undo it. */
export class Loan {
  /**
   * @param {Context} gl
   * @param {Extensions} extensions
   */
  constructor(gl, extensions) {
    this.gl = gl;
    this.extensions = extensions;
    /** @type {(() => void)[]} */
    this.undo = [];
    this.keep(gl.ACTIVE_TEXTURE, (unit) => gl.activeTexture(unit));
    this.keep(gl.ARRAY_BUFFER_BINDING, (buffer) => gl.bindBuffer(gl.ARRAY_BUFFER, buffer));
    if (isWebGL2(gl)) this.keep(gl.READ_FRAMEBUFFER_BINDING, (bound) => gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound));
    this.keep(gl.FRAMEBUFFER_BINDING, (bound) => gl.bindFramebuffer(gl.FRAMEBUFFER, bound));
  }

  giveBack() {
    for (const step of this.undo.reverse()) step();
  }

  /**
   * @param {number} parameter
   * @param {(value: any) => void} setter
   */
  keep(parameter, setter) {
    const value = this.gl.getParameter(parameter);
    this.undo.push(() => setter(value));
  }

  /** @type {<T>(old: T, value: T, setter: (value: T) => void) => void} */
  change(old, value, setter) {
    if (old === value) return;
    setter(value);
    this.undo.push(() => setter(old));
  }

  /** @param {number} unit */
  keepUnit(unit) {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    this.keep(gl.TEXTURE_BINDING_2D, (texture) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    });
    if (isWebGL2(gl)) this.keep(gl.SAMPLER_BINDING, (sampler) => gl.bindSampler(unit, sampler));
  }

  /** Makes uploads and read-backs copy tight rows of plain bytes. */
  forTransfers() {
    const { gl } = this;
    /** @type {(name: number, value: number) => void} */
    const store = (name, value) => this.change(Number(gl.getParameter(name)), value, (to) => gl.pixelStorei(name, to));
    /** @type {(target: number, binding: number) => void} */
    const unbind = (target, binding) => this.change(gl.getParameter(binding), null, (to) => gl.bindBuffer(target, to));
    this.keepUnit(0);
    for (const name of [gl.UNPACK_ALIGNMENT, gl.PACK_ALIGNMENT]) store(name, 4);
    for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL]) store(name, 0);
    if (!isWebGL2(gl)) return;
    for (const name of [gl.UNPACK_ROW_LENGTH, gl.UNPACK_SKIP_ROWS, gl.UNPACK_SKIP_PIXELS]) store(name, 0);
    for (const name of [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS]) store(name, 0);
    unbind(gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING);
    unbind(gl.PIXEL_PACK_BUFFER, gl.PIXEL_PACK_BUFFER_BINDING);
  }

  /** Makes draws store just what their shaders give. Depth and stencil tests pass, since no target has those. */
  forDraws() {
    const { gl } = this;
    const { indexed, clipControl } = this.extensions;
    /** @param {number} name */
    const disable = (name) => this.change(gl.isEnabled(name), false, (on) => (on ? gl.enable(name) : gl.disable(name)));
    [gl.CULL_FACE, gl.DITHER, gl.SCISSOR_TEST].forEach(disable);
    if (isWebGL2(gl)) {
      disable(gl.RASTERIZER_DISCARD);
      const records = gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE) && !gl.getParameter(gl.TRANSFORM_FEEDBACK_PAUSED);
      this.change(records, false, (on) => (on ? gl.resumeTransformFeedback() : gl.pauseTransformFeedback()));
    }
    this.keep(gl.CURRENT_PROGRAM, (program) => gl.useProgram(program));
    this.keep(gl.VIEWPORT, ([x, y, width, height]) => gl.viewport(x, y, width, height));

    // Where each draw buffer has settings of its own, the plain calls would overwrite those of the others.
    /** @param {boolean[]} mask */
    const setMask = ([r, g, b, a]) => (indexed ? indexed.colorMaskiOES(0, r, g, b, a) : gl.colorMask(r, g, b, a));
    this.change(gl.getParameter(gl.COLOR_WRITEMASK), [true, true, true, true], setMask);
    if (!indexed) disable(gl.BLEND);
    else this.change(gl.isEnabled(gl.BLEND), false, (on) => indexed[on ? "enableiOES" : "disableiOES"](gl.BLEND, 0));

    if (!clipControl) return;
    const depth = gl.getParameter(clipControl.CLIP_DEPTH_MODE_EXT);
    const origin = gl.getParameter(clipControl.CLIP_ORIGIN_EXT);
    this.change(origin, clipControl.LOWER_LEFT_EXT, (to) => clipControl.clipControlEXT(to, depth));
  }

  /**
   * Feeds the corner attribute from `corners`, and nothing else.
   * @param {WebGLVertexArrayObject | null} vertexArray
   * @param {WebGLBuffer} corners
   */
  useCorners(vertexArray, corners) {
    const { gl } = this;
    const { vertexArrays } = this.extensions;
    if (isWebGL2(gl)) {
      this.change(gl.getParameter(gl.VERTEX_ARRAY_BINDING), vertexArray, (to) => gl.bindVertexArray(to));
    } else if (vertexArrays) {
      const bound = gl.getParameter(vertexArrays.VERTEX_ARRAY_BINDING_OES);
      this.change(bound, vertexArray, (to) => vertexArrays.bindVertexArrayOES(to));
    } else {
      this.keepAttributes();
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, corners);
    gl.vertexAttribPointer(CORNER_ATTRIBUTE, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(CORNER_ATTRIBUTE);
  }

  /** For WebGL 1 without vertex arrays. An enabled attribute with no buffer would make every draw fail. */
  keepAttributes() {
    const { gl } = this;
    const { instancing } = this.extensions;
    for (let index = gl.getParameter(gl.MAX_VERTEX_ATTRIBS) - 1; index >= 0; --index) {
      const enabled = gl.getVertexAttrib(index, gl.VERTEX_ATTRIB_ARRAY_ENABLED);
      /** @param {boolean} on */
      const enable = (on) => (on ? gl.enableVertexAttribArray(index) : gl.disableVertexAttribArray(index));
      this.change(enabled, index === CORNER_ATTRIBUTE, enable);
    }
    const get = (/** @type {number} */ name) => gl.getVertexAttrib(CORNER_ATTRIBUTE, name);
    const [buffer, size, type, normalized, stride] = [
      gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
      gl.VERTEX_ATTRIB_ARRAY_SIZE,
      gl.VERTEX_ATTRIB_ARRAY_TYPE,
      gl.VERTEX_ATTRIB_ARRAY_NORMALIZED,
      gl.VERTEX_ATTRIB_ARRAY_STRIDE,
    ].map(get);
    const offset = gl.getVertexAttribOffset(CORNER_ATTRIBUTE, gl.VERTEX_ATTRIB_ARRAY_POINTER);
    this.undo.push(() => {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.vertexAttribPointer(CORNER_ATTRIBUTE, size, type, normalized, stride, offset);
    });
    if (!instancing) return;
    const divisor = get(instancing.VERTEX_ATTRIB_ARRAY_DIVISOR_ANGLE);
    this.change(divisor, 0, (to) => instancing.vertexAttribDivisorANGLE(CORNER_ATTRIBUTE, to));
  }

  /**
   * WebGL 1 has no samplers, so the caller's texture itself is set to give its texels as they are.
   * @param {WebGLTexture} texture
   */
  sampleExactly(texture) {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const [name, value] of exactSampling(gl)) {
      this.change(gl.getTexParameter(gl.TEXTURE_2D, name), value, (to) => {
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texParameteri(gl.TEXTURE_2D, name, to);
      });
    }
  }
}
