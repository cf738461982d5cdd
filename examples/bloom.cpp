// Convolution bloom: each frame is convolved with the image that a lens makes of a point, so every light gets
// a halo and spikes, at a cost that does not depend on how many there are. Hold Space to see the bare frame.
#include <argand/fft.hpp>
#include <argand/gl.hpp>
#include <iostream>
#include <numeric>

#include "window.hpp"

constexpr int width = 640;
constexpr int height = 360;
constexpr int reach = 120;
constexpr int side = 2 * reach + 1;

/// Most of the light stays in the middle. The rest makes a halo, and the six spikes of a hexagonal iris.
std::vector<float> point_spread() {
  std::vector<float> kernel;
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const std::complex<float> offset(static_cast<float>(x), static_cast<float>(y));
      const float distance = std::abs(offset);
      const float off_spike = distance * std::sin(3 * std::arg(offset) + 0.8F) / 3;
      const float halo = 1 / std::pow(4 + distance * distance, 1.3F);
      const float spike = 0.02F * std::exp(-off_spike * off_spike) / (4 + distance);
      kernel.push_back((halo + spike) * std::max(0.0F, 1 - distance / reach));
    }
  }
  const float total = std::accumulate(kernel.begin(), kernel.end(), 0.0F);
  for (float& weight : kernel) weight *= 0.15F / total;
  kernel[kernel.size() / 2] += 0.85F;
  return kernel;
}

// Small lamps, hundreds of times as bright as white, before a dim wall.
const std::string scene_shader = R"(
  uniform float time;
  in vec2 place;
  out vec4 light;
  void main() {
    vec2 point = (place - 0.5) * vec2(16.0, 9.0);
    vec2 tile = floor(point);
    light = vec4(vec3(0.004, 0.006, 0.012) * (1.0 + 0.5 * mod(tile.x + tile.y, 2.0)), 1.0);
    for (float lamp = 0.0; lamp < 7.0; ++lamp) {
      float angle = 0.3 * time + 0.8976 * lamp;
      float away = distance(point, vec2(6.0 * cos(angle), 2.8 * sin(2.0 * angle)));
      vec3 tint = 0.55 + 0.45 * cos(lamp + vec3(0.0, 2.1, 4.2));
      light.rgb += (60.0 + 50.0 * lamp) * tint * (1.0 - smoothstep(0.04, 0.09, away));
    }
  })";

const std::string exposure_shader = R"(
  uniform sampler2D frame;
  in vec2 place;
  out vec4 color;
  void main() { color = vec4(sqrt(1.0 - exp(-max(texture(frame, place).rgb, 0.0))), 1.0); })";

int main() try {
  Window window("Bloom", width, height);
  const GLuint frame = make_texture(GL_RGBA16F, width, height);
  const GLuint draw_scene = make_program(covering_triangle, scene_shader);
  const GLuint expose = make_program(covering_triangle, exposure_shader);

  // The kernel's last axis has one entry, which serves all four channels.
  const argand::Device gpu = argand::gl::borrow_context(glfwGetProcAddress);
  auto pixels = argand::gl::borrow_texture<float>(gpu, frame, {height, width, 4});
  const std::vector<float> kernel = point_spread();
  const argand::fft::Convolution<float> lens(
      gpu, argand::View(kernel, {side, side, 1}),
      {.shape = pixels.shape(), .axes = {0, 1}, .mode = argand::fft::Mode::same});

  do {
    window.draw_to(frame, width, height);
    use(draw_scene, 0, glfwGetTime());
    glDrawArrays(GL_TRIANGLES, 0, 3);

    if (!window.is_down(GLFW_KEY_SPACE)) lens.apply(pixels, pixels);

    window.draw_to_screen();
    use(expose, frame);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  } while (window.show());
} catch (const std::exception& error) {
  std::cerr << "bloom: " << error.what() << "\n";
  return 1;
}
