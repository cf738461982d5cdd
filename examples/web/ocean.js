// An ocean after Tessendorf's "Simulating Ocean Water", in WebGL 2 on this page's own context.
//
// Each texel of the sea is two complex signals, which one transform takes together. A real field's spectrum is
// Hermitian, so the first holds height + i·(slope along x), and the second the slope along y.

import { plan } from "../../bindings/web/src/webgl.js";
import { canvas } from "./page.js";

const SIDE = 256;
const METRES = 180;
const WIND = 9;
const GRAVITY = 9.81;

const VERTEX = `#version 300 es
out vec2 place;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4(place, 0.0, 1.0);
}`;

const HEAD = `#version 300 es
precision highp float;
uniform highp sampler2D source;
uniform float seconds;
in vec2 place;
out vec4 color;
`;

const ADVANCE = `${HEAD}
vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
void main() {
  ivec2 bin = ivec2(gl_FragCoord.xy);
  vec2 k = vec2((bin + ${SIDE / 2}) % ${SIDE} - ${SIDE / 2}) * ${(2 * Math.PI) / METRES};
  float phase = sqrt(${GRAVITY} * length(k)) * seconds;
  vec2 turn = vec2(cos(phase), sin(phase));
  vec2 height = times(texelFetch(source, bin, 0).xy, turn) +
                times(texelFetch(source, (${SIDE} - bin) % ${SIDE}, 0).xy, turn) * vec2(1.0, -1.0);
  color = vec4(height * (1.0 - k.x), times(height, vec2(0.0, k.y)));
}`;

const SHOW = `${HEAD}
const vec3 sun = normalize(vec3(0.25, 1.0, 0.12));
vec3 sky(vec3 ray) {
  float glow = max(dot(ray, sun), 0.0);
  return mix(vec3(0.8, 0.72, 0.62), vec3(0.1, 0.27, 0.6), sqrt(clamp(1.8 * ray.z, 0.0, 1.0))) +
         vec3(1.0, 0.8, 0.5) * (0.35 * pow(glow, 40.0) + 12.0 * pow(glow, 3000.0));
}
void main() {
  vec3 ray = normalize(vec3(0.8 * place.x, 1.0, 0.32 * place.y - 0.13));
  float down = max(-ray.z, 1e-3);
  float reach = 12.0 / down;
  vec3 sea;
  for (int step = 0; step < 4; ++step) {  // Towards where the ray meets the water.
    sea = texture(source, ray.xy * reach / ${METRES}.0).xyz;
    reach = mix(reach, (12.0 - sea.x) / down, 0.5);
  }
  vec3 normal = normalize(vec3(-sea.yz, 1.0));
  vec3 mirrored = reflect(ray, normal);
  float fresnel = 0.02 + 0.98 * pow(1.0 - max(dot(-ray, normal), 0.05), 5.0);
  vec3 water = vec3(0.003, 0.035, 0.06) + vec3(0.0, 0.03, 0.025) * max(sea.x, 0.0);
  vec3 light = mix(water, sky(vec3(mirrored.xy, abs(mirrored.z))), fresnel);
  light = ray.z < 0.0 ? mix(sky(ray), light, exp(-reach / 2500.0)) : sky(ray);
  color = vec4(pow(light, vec3(1.0 / 2.2)), 1.0);
}`;

/** Gaussian noise with the spectrum of Phillips, in the first of each texel's two signals. */
function firstWaves() {
  const waves = new Float32Array(4 * SIDE * SIDE);
  const wavenumber = (/** @type {number} */ bin) => ((((bin + SIDE / 2) % SIDE) - SIDE / 2) * 2 * Math.PI) / METRES;
  for (let i = 1; i < SIDE * SIDE; ++i) {
    const [x, y] = [wavenumber(i % SIDE), wavenumber(Math.floor(i / SIDE))];
    const k = Math.hypot(x, y);
    const along = 0.15 + ((0.5 * x + 0.87 * y) / k) ** 2;
    const power = (Math.exp(-1 / ((k * WIND ** 2) / GRAVITY) ** 2 - (0.3 * k) ** 2) * along) / k ** 4;
    const [size, angle] = [0.0013 * Math.sqrt(-power * Math.log(1 - Math.random())), 2 * Math.PI * Math.random()];
    waves.set([size * Math.cos(angle), size * Math.sin(angle)], 4 * i);
  }
  return waves;
}

/**
 * Returns the function that draws `fragment` from a texture to another, or to the canvas.
 * @type {(gl: WebGL2RenderingContext, fragment: string) =>
 *        (from: WebGLTexture | null, to: WebGLTexture | null, seconds: number) => void}
 */
function drawing(gl, fragment) {
  const program = /** @type {WebGLProgram} */ (gl.createProgram());
  for (const [type, text] of /** @type {const} */ ([[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, fragment]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  const framebuffer = gl.createFramebuffer();
  return (from, to, seconds) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, to && framebuffer);
    if (to) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, to, 0);
    gl.viewport(0, 0, to ? SIDE : gl.drawingBufferWidth, to ? SIDE : gl.drawingBufferHeight);
    gl.useProgram(program);
    gl.uniform1f(gl.getUniformLocation(program, "seconds"), seconds);
    gl.bindTexture(gl.TEXTURE_2D, from);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  };
}

/** Returns the function that draws a frame. */
export async function startOcean() {
  const gl = canvas("ocean").getContext("webgl2", { antialias: false });
  if (!gl) throw new Error("this browser gives no WebGL 2");
  const transform = await plan(gl, { shape: [SIDE, SIDE], rgba: true, inverse: true, norm: "forward" });
  const [start, waves] = [transform.input.createTexture(firstWaves()), transform.input.createTexture()];

  // The page's own texture, in half floats so that it can be filtered.
  const sea = /** @type {WebGLTexture} */ (gl.createTexture());
  gl.bindTexture(gl.TEXTURE_2D, sea);
  gl.texStorage2D(gl.TEXTURE_2D, Math.log2(SIDE) + 1, gl.RGBA16F, SIDE, SIDE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  const anisotropy = gl.getExtension("EXT_texture_filter_anisotropic");
  if (anisotropy) gl.texParameterf(gl.TEXTURE_2D, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);

  const [advance, show] = [drawing(gl, ADVANCE), drawing(gl, SHOW)];
  /** @type {WebGLSync | null} A slow GPU skips frames, rather than hold up the page. */
  let lastFrame = null;
  return (/** @type {number} */ seconds) => {
    if (lastFrame && gl.getSyncParameter(lastFrame, gl.SYNC_STATUS) !== gl.SIGNALED) return;
    gl.deleteSync(lastFrame);
    advance(start, waves, seconds);
    transform.run(waves, sea);
    gl.bindTexture(gl.TEXTURE_2D, sea);
    gl.generateMipmap(gl.TEXTURE_2D);
    show(sea, null, seconds);
    lastFrame = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  };
}
