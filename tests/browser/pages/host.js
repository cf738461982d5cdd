// @ts-nocheck
// A host program that leaves its context in an awkward state, and can tell if any of that state changes.

/** With `hidden`, the context lacks those extensions. */
export function createContext(version, hidden = []) {
  const gl = document.createElement("canvas").getContext(version === 1 ? "webgl" : "webgl2");
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (hidden.includes(name) ? null : getExtension(name));
  return gl;
}

function createProgram(gl) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, "void main() { gl_Position = vec4(0.0); }"],
    [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(0.0); }"],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  if (gl.transformFeedbackVaryings) gl.transformFeedbackVaryings(program, ["gl_Position"], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  return program;
}

function bindBuffer(gl, target) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, 64, gl.DYNAMIC_DRAW);
  return buffer;
}

function disturbWebGL2(gl) {
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
  for (const side of ["PACK", "UNPACK"]) {
    for (const name of ["ROW_LENGTH", "SKIP_ROWS", "SKIP_PIXELS"]) gl.pixelStorei(gl[`${side}_${name}`], 3);
    bindBuffer(gl, gl[`PIXEL_${side}_BUFFER`]);
  }
  for (let unit = 0; unit < 4; ++unit) gl.bindSampler(unit, gl.createSampler());
  gl.bindTransformFeedback(gl.TRANSFORM_FEEDBACK, gl.createTransformFeedback());
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, bindBuffer(gl, gl.TRANSFORM_FEEDBACK_BUFFER));
  gl.beginTransformFeedback(gl.POINTS);
  gl.vertexAttribDivisor(0, 1);
  const distances = gl.getExtension("WEBGL_clip_cull_distance");
  if (distances) gl.enable(distances.CLIP_DISTANCE0_WEBGL);
  gl.getExtension("OES_draw_buffers_indexed")?.disableiOES(gl.BLEND, 1);
  gl.getExtension("OES_draw_buffers_indexed")?.colorMaskiOES(1, true, true, false, false);
}

export function disturb(gl) {
  for (const name of ["BLEND", "CULL_FACE", "DEPTH_TEST", "DITHER", "SCISSOR_TEST", "STENCIL_TEST"]) {
    gl.enable(gl[name]);
  }
  gl.blendFunc(gl.ZERO, gl.ONE);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.depthFunc(gl.NEVER);
  gl.stencilFunc(gl.NEVER, 0, 0);
  gl.scissor(1, 1, 1, 1);
  gl.viewport(1, 2, 3, 4);
  gl.colorMask(false, true, false, true);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 8);
  gl.pixelStorei(gl.PACK_ALIGNMENT, 8);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.useProgram(createProgram(gl));
  for (let unit = 0; unit < 6; ++unit) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  }

  const arrays = gl.getExtension("OES_vertex_array_object");
  arrays?.bindVertexArrayOES(arrays.createVertexArrayOES());
  gl.bindVertexArray?.(gl.createVertexArray());
  bindBuffer(gl, gl.ARRAY_BUFFER);
  gl.vertexAttribPointer(0, 3, gl.SHORT, true, 8, 2);
  gl.enableVertexAttribArray(2); // It has no buffer.
  bindBuffer(gl, gl.ARRAY_BUFFER);
  gl.getExtension("ANGLE_instanced_arrays")?.vertexAttribDivisorANGLE(0, 1);
  const clip = gl.getExtension("EXT_clip_control");
  clip?.clipControlEXT(clip.UPPER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
  if (gl.bindSampler) disturbWebGL2(gl);
}

/** Everything that any constant of the context or its extensions can ask for, and the settings of `texture`. */
function stateOf(gl, texture) {
  const extensions = ["OES_vertex_array_object", "ANGLE_instanced_arrays", "EXT_clip_control"];
  const state = new Map();
  const ask = (pattern, label, query) => {
    for (const owner of [gl, ...extensions.map((name) => gl.getExtension(name))]) {
      for (const name in owner) if (pattern.test(name)) state.set(`${label}${name}`, query(owner[name]));
    }
  };
  ask(/^(?!MAX_|IMPLEMENTATION_)[A-Z][A-Z\d_]+$/, "", (name) => gl.getParameter(name));
  for (let i = 0; i < 4; ++i) {
    ask(/^VERTEX_ATTRIB_ARRAY_/, `${i} `, (name) => gl.getVertexAttrib(i, name));
    state.set(`${i} offset`, gl.getVertexAttribOffset(i, gl.VERTEX_ATTRIB_ARRAY_POINTER));
    state.set(`${i} mask`, gl.getIndexedParameter?.(gl.COLOR_WRITEMASK, i));
    gl.activeTexture(gl.TEXTURE0 + i);
    ask(/^(TEXTURE_BINDING_2D|SAMPLER_BINDING)$/, `${i} `, (name) => gl.getParameter(name));
  }
  gl.activeTexture(state.get("ACTIVE_TEXTURE"));
  if (texture) {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    ask(/^TEXTURE_(M.._FILTER|WRAP_.)$/, "its ", (name) => gl.getTexParameter(gl.TEXTURE_2D, name));
    gl.bindTexture(gl.TEXTURE_2D, state.get("TEXTURE_BINDING_2D"));
  }
  while (gl.getError()); // Most constants name no state.
  return state;
}

/** Gives the result of `call`, and throws if that raised a GL error or changed any state. */
export function unchangedBy(gl, call, texture = null) {
  const before = stateOf(gl, texture);
  const result = call();
  const error = gl.getError();
  if (error) throw new Error(`${call} raised the GL error ${error}`);
  for (const [name, value] of stateOf(gl, texture)) {
    const old = before.get(name);
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    if (isList ? String(value) !== String(old) : value !== old) throw new Error(`${call} changed ${name}`);
  }
  return result;
}
