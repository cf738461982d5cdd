#include "fractal/colour/picture.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/srgb.hpp"
#include "base/thread_pool.hpp"
#include "fractal/colour/palette.hpp"
#include "fractal/cpu/tones.hpp"
#include "fractal/scene/survey.hpp"

namespace argand::fractal {
namespace {

using cpu::Tones;
using detail::PaletteState;

/// Linear light to 16-bit sRGB, by interpolating a table: three powers would cost more than the pixel's
/// orbit.
class Encoder {
 public:
  Encoder() {
    for (int i = 0; i < steps + 2; ++i) table_[i] = 65535 * encode_srgb(static_cast<float>(i) / steps) + 0.5F;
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

/// The light that a sample has as much of as its entry of `Tones::extras` says.
Light extra_light(Shading shading, const PaletteState& palette) {
  switch (shading) {
    case Shading::flat:
      break;
    case Shading::distance:
      return palette.lights.back();
    case Shading::slope:
      return {1, 1, 1, 0};
  }
  return {};
}

/// Adds the light of a run of samples to that of their pixels.
void add_light(const Tones& tones, const PaletteState& palette, Shading shading, int side,
               std::span<Light> sums) {
  const Light extra = extra_light(shading, palette);
  for (Index i = 0; Light & pixel : sums) {
    Light sum = pixel;
    for (const Index end = i + side; i < end; ++i) {
      const Light& color = palette.lights[tones.entries[i]];
      if (shading == Shading::flat) {
        for (int channel = 0; channel < 4; ++channel) sum[channel] += color[channel];
      } else {
        for (int channel = 0; channel < 4; ++channel) {
          sum[channel] += tones.gains[i] * color[channel] + tones.extras[i] * extra[channel];
        }
      }
    }
    pixel = sum;
  }
}

/// Colours `count` pixels of one row, whose first sample is `first`.
void paint(const Samples& samples, Index first, Index count, const PaletteState& palette,
           const ColorOptions& options, std::uint16_t* out) {
  const int side = samples.supersample;
  Tones tones;
  if (side == 1 && options.shading == Shading::flat) {
    cpu::find_tones(samples, first, count, options, tones);
    for (Index i = 0; i < count; ++i)
      std::memcpy(out + 3 * i, &palette.stored[tones.entries[i]], 3 * sizeof *out);
    return;
  }
  std::array<Light, Tones::capacity> storage;
  const std::span sums(storage.data(), count);
  std::ranges::fill(sums, Light{});
  for (int y = 0; y < side; ++y) {
    cpu::find_tones(samples, first + y * samples.columns, count * side, options, tones);
    add_light(tones, palette, options.shading, side, sums);
  }
  static const Encoder encode;
  const float share = 1 / static_cast<float>(side * side);
  for (const Light& sum : sums) {
    for (int channel = 0; channel < 3; ++channel) *out++ = encode(sum[channel] * share);
  }
}

void check_samples(const Samples& samples, Shading shading) {
  const int side = samples.supersample;
  if (side < 1 || side > max_supersample) {
    fail(ErrorCode::invalid_argument, "the supersampling must be from 1 to {}, not {}", max_supersample,
         side);
  }
  if (samples.rows < 1 || samples.columns < 1 || samples.rows % side != 0 || samples.columns % side != 0) {
    fail(ErrorCode::invalid_argument, "{} x {} samples do not make whole pixels of {} x {}", samples.columns,
         samples.rows, side, side);
  }
  const Index size = element_count({samples.rows, samples.columns});
  const auto require = [&](std::span<const float> values, std::string_view name) {
    if (std::ssize(values) == size) return;
    fail(ErrorCode::invalid_argument, "this colouring needs {} for all {} samples, and the field has {}",
         name, size, values.size());
  };
  require(samples.smooth, "smooth values");
  switch (shading) {
    case Shading::flat:
      break;
    case Shading::distance:
      require(samples.distance, "distances");
      break;
    case Shading::slope:
      require(samples.distance, "distances");
      require(samples.direction, "directions");
      break;
  }
}

}  // namespace

void check_colors(const ColorOptions& options) {
  if (options.threads < 0) {
    fail(ErrorCode::invalid_argument, "the number of threads for colouring is negative: {}", options.threads);
  }
  if (!(options.density >= 0.001 && options.density <= 1000)) {
    fail(ErrorCode::invalid_argument, "the density must be from 0.001 to 1000, not {}", options.density);
  }
  if (!std::isfinite(options.offset)) {
    fail(ErrorCode::invalid_argument, "the offset must be a finite number, not {}", options.offset);
  }
  const auto [low, high] = options.levels.value_or(Levels{});
  if (!(low >= -1e30 && high - low >= 1e-6 && high <= 1e30)) {
    fail(ErrorCode::invalid_argument, "the levels must be finite, and rise by at least 1e-6, not {} and {}",
         low, high);
  }
}

Picture::Picture(Index width, Index height)
    : width_(width), height_(height), values_(new std::uint16_t[3 * width * height]) {}

std::vector<std::uint8_t> Picture::rgb8() const {
  std::vector<std::uint8_t> bytes(rgb16().size());
  std::ranges::transform(rgb16(), bytes.begin(), to_byte);
  return bytes;
}

Picture colorize(const Samples& samples, const Palette& palette, const ColorOptions& options) {
  check_colors(options);
  check_samples(samples, options.shading);
  ColorOptions fitted = options;
  if (!fitted.levels) fitted.levels = levels_of(samples);
  const int side = samples.supersample;
  Picture picture(samples.columns / side, samples.rows / side);
  const Index run = Tones::capacity / side;
  const Index runs = divide_up(picture.width(), run);
  const int threads = options.threads == 0 ? available_processors() : std::min(options.threads, max_threads);
  parallel_for(picture.height() * runs, threads, [&](Index index, int) {
    const Index y = index / runs;
    const Index x = index % runs * run;
    paint(samples, (y * samples.columns + x) * side, std::min(run, picture.width() - x),
          PaletteState::of(palette), fitted, &picture.values_[3 * (y * picture.width() + x)]);
  });
  return picture;
}

Picture colorize(const Field& field, const Palette& palette, const ColorOptions& options) {
  ColorOptions fitted = options;
  if (!fitted.levels) fitted.levels = field.levels();
  return colorize({field.shape()[0], field.shape()[1], field.smooth(), field.distance(), field.direction(),
                   field.scene().supersample},
                  palette, fitted);
}

}  // namespace argand::fractal
