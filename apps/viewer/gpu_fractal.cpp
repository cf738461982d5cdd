// The shader knows nothing of palettes. It looks each smooth value s up in a ramp that `colorize` has made,
// at log2(1 + s − lowest), so its colours are those of the finished picture.
#include "gpu_fractal.hpp"

#include <cmath>

#include "argand/gl.hpp"

namespace argand::viewer {
namespace {

/// The most that every OpenGL 3.0 texture holds. The last entry is the colour of the set itself.
constexpr int ramp_size = 1024;

constexpr std::string_view colorize_shader = R"(
  float value = texelFetch(a, texel, 0).r;
  float last = float(textureSize(b, 0).x - 1);
  float place = min(log2(1.0 + max(value - numbers.x, 0.0)) / numbers.y, last - 1.0);
  result = texture(b, vec2(((value < 0.0 ? last : place) + 0.5) / (last + 1.0), 0.5));)";

}  // namespace

GpuFractal::Targets::Targets(const Device& gpu, std::int64_t width, std::int64_t height)
    : smooth(Texture::Format::real, width, height),
      values(gl::borrow_texture<float>(gpu, smooth.name(), {height, width})),
      picture(Texture::Format::color, width, height) {}

GpuFractal::GpuFractal(const Device& gpu)
    : gpu_(gpu),
      renderer_(gpu, fractal::Precision::f32),
      ramp_(Texture::Format::color, ramp_size, 1),
      colorize_(colorize_shader) {}

bool GpuFractal::render(const fractal::Scene& scene, const fractal::Palette& palette,
                        fractal::ColorOptions colors) {
  is_drawn_ = false;
  try {
    renderer_.start(scene);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::device_failure) throw;
    return false;
  }
  if (!targets_ || targets_->values.shape() != Shape{scene.height, scene.width})
    targets_.emplace(gpu_, scene.width, scene.height);
  renderer_.advance();
  renderer_.write_smooth(targets_->values);

  const auto lowest = static_cast<float>(colors.levels->low / 2);
  const float step = std::log2(1 + static_cast<float>(*scene.iterations)) / (ramp_size - 2);
  std::vector<float> values(ramp_size, NAN);
  for (int i = 0; i + 1 < ramp_size; ++i) values[i] = lowest + std::exp2(step * static_cast<float>(i)) - 1;
  colors.shading = fractal::Shading::flat;
  colors.threads = 1;
  ramp_.write(colorize(fractal::Samples{1, ramp_size, values}, palette, colors).rgb8().data());
  colorize_.draw(targets_->picture, {&targets_->smooth, &ramp_}, {lowest, step});
  return is_drawn_ = true;
}

}  // namespace argand::viewer
