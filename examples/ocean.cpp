// An ocean after Tessendorf's "Simulating Ocean Water": a shader turns the phases of a random spectrum of
// waves, and one inverse transform a frame makes them a surface that tiles.
#include <argand/fft.hpp>
#include <argand/gl.hpp>
#include <iostream>
#include <numbers>
#include <random>

#include "window.hpp"

using Complex = std::complex<float>;

constexpr int size = 240;  // Any size will do.
constexpr float metres = 120;
const std::string constants =
    "const int size = " + std::to_string(size) + "; const float metres = " + std::to_string(metres) + ";";

/// For each wave vector k, a random amplitude with the Phillips spectrum, and k itself.
std::vector<Complex> random_waves() {
  constexpr float longest = 9 * 9 / 9.81F;  // For a wind of 9 m/s.
  const Complex wind = std::polar(1.0F, 1.1F);
  std::mt19937 generator(1);
  std::normal_distribution<float> normal;
  const auto frequency = [](int i) {
    return 2 * std::numbers::pi_v<float> / metres * static_cast<float>(i < size / 2 ? i : i - size);
  };
  std::vector<Complex> waves;
  for (int i = 0; i < size * size; ++i) {
    const Complex k(frequency(i % size), frequency(i / size));
    const float k2 = std::max(std::norm(k), 1e-6F);
    const float along = (k * std::conj(wind)).real();
    const float power = std::exp(-1 / (k2 * longest * longest) - 0.03F * k2) * along * along / (k2 * k2 * k2);
    waves.insert(waves.end(),
                 {0.0017F * std::sqrt(power) * Complex{normal(generator), normal(generator)}, k});
  }
  return waves;
}

// Two spectra in one texel: the height, and the sideways motion x + iz that sharpens the crests.
const std::string spectrum_shader = constants + R"(
  uniform sampler2D waves;
  uniform float time;
  out vec4 spectra;
  vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
  void main() {
    ivec2 bin = ivec2(gl_FragCoord.xy);
    vec4 wave = texelFetch(waves, bin, 0);
    vec2 opposite = texelFetch(waves, (size - bin) % size, 0).xy;
    float phase = sqrt(9.81 * length(wave.zw)) * time;
    vec2 turn = vec2(cos(phase), sin(phase));
    vec2 height = times(wave.xy, turn) + times(opposite, turn) * vec2(1.0, -1.0);
    vec2 direction = wave.zw / max(length(wave.zw), 1e-6);
    spectra = vec4(height, times(height, vec2(-direction.y, direction.x)));
  })";

// A grid that is even on the screen, laid on the water and moved with it.
constexpr int grid = 160;
const std::string water_shader = constants + "const int grid = " + std::to_string(grid) + R"(;
  uniform sampler2D surface;
  out vec2 place;
  out vec3 ray;
  void main() {
    vec2 corner = vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) / float(grid);
    float depth = 9.0 / (1.0 - 0.997 * corner.y);
    place = vec2((2.6 * corner.x - 1.3) * depth, depth) / metres;
    vec4 moved = texture(surface, place) * min(1.0, 200.0 / depth);
    ray = vec3(place.x * metres + moved.z, moved.x - 9.0, depth + moved.w);
    gl_Position = vec4(ray.x, 1.78 * ray.y + 0.45 * ray.z, ray.z - 2.0, ray.z);
  })";

const std::string sky = R"(
  out vec4 color;
  vec3 sky(vec3 way) {
    float sun = max(dot(way, normalize(vec3(0.35, 0.17, 1.0))), 0.0);
    vec3 air = mix(vec3(0.75, 0.72, 0.68), vec3(0.1, 0.27, 0.6), sqrt(min(2.0 * abs(way.y), 1.0)));
    return air + vec3(1.0, 0.8, 0.5) * (12.0 * pow(sun, 3000.0) + 0.4 * pow(sun, 40.0));
  }
  void show(vec3 light) { color = vec4(sqrt(light), 1.0); })";

const std::string sky_shader = sky + R"(
  in vec2 place;
  void main() { show(sky(normalize(vec3(2.0 * place.x - 1.0, (2.0 * place.y - 1.45) / 1.78, 1.0)))); })";

const std::string light_shader = constants + sky + R"(
  uniform sampler2D surface;
  in vec2 place;
  in vec3 ray;
  vec3 across(vec2 way) {
    vec4 change = texture(surface, place + way / float(size)) - texture(surface, place - way / float(size));
    return change.zxw + 2.0 * metres / float(size) * vec3(way.x, 0.0, way.y);
  }
  void main() {
    vec3 way = normalize(ray);
    vec3 normal = normalize(cross(across(vec2(0.0, 1.0)), across(vec2(1.0, 0.0))));
    float mirror = 0.02 + 0.7 * pow(1.0 - abs(dot(way, normal)), 5.0);
    vec3 deep = vec3(0.002, 0.03, 0.055) + vec3(0.0, 0.025, 0.02) * max(ray.y + 9.3, 0.0);
    vec3 water = mix(deep, sky(reflect(way, normal)), mirror);
    show(mix(sky(way), water, exp(-length(ray) / 1500.0)));
  })";

int main() try {
  Window window("Ocean", 960, 540);
  const GLuint waves = make_texture(GL_RGBA32F, size, size, random_waves().data());
  const GLuint surface = make_texture(GL_RGBA32F, size, size);
  const GLuint turn_phases = make_program(covering_triangle, spectrum_shader);
  const GLuint draw_sky = make_program(covering_triangle, sky_shader);
  const GLuint draw_water = make_program(water_shader, light_shader);

  // An RGBA texel holds two complex numbers, so the last axis is a batch of two.
  const argand::Device gpu = argand::gl::borrow_context(glfwGetProcAddress);
  auto field = argand::gl::borrow_texture<Complex>(gpu, surface, {size, size, 2});
  const argand::fft::Plan<float> plan(
      gpu, {.shape = field.shape(), .axes = {0, 1}, .norm = argand::fft::Norm::forward});

  glEnable(GL_DEPTH_TEST);
  do {
    window.draw_to(surface, size, size);
    use(turn_phases, waves, glfwGetTime());
    glDrawArrays(GL_TRIANGLES, 0, 3);

    plan.inverse(field, field);

    window.draw_to_screen();
    use(draw_sky, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glClear(GL_DEPTH_BUFFER_BIT);
    use(draw_water, surface);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (grid + 1), grid);
    glClear(GL_DEPTH_BUFFER_BIT);
  } while (window.show());
} catch (const std::exception& error) {
  std::cerr << "ocean: " << error.what() << "\n";
  return 1;
}
