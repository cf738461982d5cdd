#include "argand/fractal.hpp"
#include "base/error.hpp"
#include "base/thread_pool.hpp"
#include "fractal/palette.hpp"

namespace argand::fractal {
namespace {

/// The mean colour of a square of samples, whose rows are `stride` apart.
Light mean_light(const detail::PaletteState& palette, const float* samples, int side, Index stride) {
  Light sum{};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Light& color = palette.color_of(samples[y * stride + x]);
      for (int channel = 0; channel < 3; ++channel) sum[channel] += color[channel];
    }
  }
  for (float& channel : sum) channel /= static_cast<float>(side * side);
  return sum;
}

/// Linear light to 16-bit sRGB, by interpolating a table: three powers would cost more than the pixel's
/// orbit.
class Encoder {
 public:
  Encoder() {
    for (int i = 0; i < steps + 2; ++i) table_[i] = 65535 * to_srgb(static_cast<float>(i) / steps) + 0.5F;
  }

  std::uint16_t operator()(float linear) const {
    const float position = std::min(linear, 1.0F) * steps;
    const auto i = static_cast<int>(position);
    return static_cast<std::uint16_t>(table_[i] +
                                      (position - static_cast<float>(i)) * (table_[i + 1] - table_[i]));
  }

 private:
  /// Keeps the error of interpolation below half of a 16-bit step.
  static constexpr int steps = 8192;
  std::array<float, steps + 2> table_;
};

}  // namespace

Picture::Picture(Index width, Index height) : width_(width), height_(height), values_(3 * width * height) {}

std::vector<std::uint8_t> Picture::rgb8() const {
  std::vector<std::uint8_t> bytes(values_.size());
  std::transform(values_.begin(), values_.end(), bytes.begin(),
                 [](std::uint16_t value) { return static_cast<std::uint8_t>((value + 128) / 257); });
  return bytes;
}

Picture colorize(const Field& field, const Palette& palette, const ColorOptions& options) {
  if (options.threads < 0) {
    fail(ErrorCode::invalid_argument, "the number of threads for colouring is negative: {}", options.threads);
  }
  static const Encoder encode;
  const Scene& scene = field.scene();
  const Index stride = field.shape()[1];
  Picture picture(scene.width, scene.height);
  const int threads = options.threads == 0 ? available_processors() : std::min(options.threads, max_threads);
  parallel_for(scene.height, threads, [&](Index row, int) {
    const float* samples = &field.smooth()[row * scene.supersample * stride];
    std::uint16_t* out = &picture.values_[3 * row * scene.width];
    for (Index column = 0; column < scene.width; ++column, samples += scene.supersample) {
      for (const float light : mean_light(*palette.state_, samples, scene.supersample, stride)) {
        *out++ = encode(light);
      }
    }
  });
  return picture;
}

}  // namespace argand::fractal
