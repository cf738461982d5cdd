// Runs one fragment shader over one texture.
import { load, save } from "./files.js";

/**
 * @template T
 * @param {T | null} object
 * @param {string} what
 */
function required(object, what) {
  if (object === null) throw new Error(`the browser has no ${what}`);
  return object;
}

/**
 * A context that can read and draw to float textures, and leaves bytes as they are.
 * @param {1 | 2} version
 */
export function createContext(version) {
  const canvas = document.createElement("canvas");
  const gl = required(version === 1 ? canvas.getContext("webgl") : canvas.getContext("webgl2"), `WebGL ${version}`);
  const extensions = version === 1 ? ["OES_texture_float", "WEBGL_color_buffer_float"] : ["EXT_color_buffer_float"];
  for (const name of extensions) required(gl.getExtension(name), name);
  gl.disable(gl.DITHER);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
  return gl;
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {string} fragment Gets the texture coordinates as `place`.
 */
function useShader(gl, fragment) {
  const header = gl instanceof WebGL2RenderingContext
    ? "#version 300 es\nin vec2 corner; out vec2 place;"
    : "attribute vec2 corner; varying vec2 place;";
  const vertex = `${header} void main() { place = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }`;
  const program = required(gl.createProgram(), "program");
  const stages = [{ type: gl.VERTEX_SHADER, source: vertex }, { type: gl.FRAGMENT_SHADER, source: fragment }];
  for (const { type, source } of stages) {
    const shader = required(gl.createShader(type), "shader");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
}

/**
 * The name of a file of RGBA texels, which ends in .f32 for floats or .u8 for bytes, with its size.
 * @typedef {{ name: string, width: number, height: number }} Picture
 */

/**
 * Binds a new texture with room for the picture, and returns it with its type of data.
 * @param {WebGLRenderingContext} gl
 * @param {Picture} picture
 */
function createTexture(gl, { name, width, height }) {
  const texture = gl.createTexture();
  const type = name.endsWith(".f32") ? gl.FLOAT : gl.UNSIGNED_BYTE;
  const internal = type === gl.FLOAT && gl instanceof WebGL2RenderingContext ? gl.RGBA32F : gl.RGBA;
  gl.bindTexture(gl.TEXTURE_2D, texture);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, gl.RGBA, type, null);
  return { texture, type };
}

/**
 * @param {WebGLRenderingContext} gl
 * @param {Picture} picture It may also be a PNG file, which is loaded as a web page would load it.
 */
async function upload(gl, picture) {
  const { type } = createTexture(gl, picture);
  if (picture.name.endsWith(".png")) {
    const image = new Image();
    image.src = picture.name;
    await image.decode();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, type, image);
    return;
  }
  const bytes = await (await load(picture.name)).arrayBuffer();
  const data = type === gl.FLOAT ? new Float32Array(bytes) : new Uint8Array(bytes);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, picture.width, picture.height, gl.RGBA, type, data);
}

/**
 * @param {1 | 2} version
 * @param {string} fragment
 * @param {Picture} input
 * @param {Picture} output
 */
export async function draw(version, fragment, input, output) {
  const gl = createContext(version);
  useShader(gl, fragment);
  const { texture, type } = createTexture(gl, output);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  await upload(gl, input);
  gl.viewport(0, 0, output.width, output.height);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

  const result = new (type === gl.FLOAT ? Float32Array : Uint8Array)(4 * output.width * output.height);
  gl.readPixels(0, 0, output.width, output.height, gl.RGBA, type, result);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL error ${error}`);
  required(gl.getExtension("WEBGL_lose_context"), "way to free a context").loseContext();
  await save(output.name, result);
}
