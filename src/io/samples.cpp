#include "io/samples.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace argand::io {
namespace {

/// The imaginary part's share of the L2 norm above which it is data. An f32 round trip leaves about 2e-7.
constexpr double significant_share = 1e-4;

/// Gives `take` the index and the real part of each element.
template <class Take>
void for_each_real_part(const Dataset& data, SampleTally& tally, const Take& take) {
  const auto visit = [&](const auto& numbers) {
    const std::size_t step = data.is_complex() ? 2 : 1;
    for (std::size_t i = 0; i * step < numbers.size(); ++i) {
      const double real = numbers[i * step] / data.full_scale;
      const double imaginary = data.is_complex() ? numbers[i * step + 1] / data.full_scale : 0;
      if (!std::isfinite(real) || !std::isfinite(imaginary)) {
        fail(ErrorCode::unsupported, "the result has NaN or infinite values; write it to .npy");
      }
      tally.energy += real * real + imaginary * imaginary;
      tally.imaginary_energy += imaginary * imaginary;
      tally.lowest = std::min(tally.lowest, real);
      tally.highest = std::max(tally.highest, real);
      take(i, real);
    }
  };
  tally.count += element_count(data.shape());
  if (data.number() == number_of<std::uint16_t>) return visit(data.span<std::uint16_t>());
  with_reals(data, visit);
}

/// Integers from `lowest` to `highest`, with `unit` standing for 1, which are stored times `step`.
struct Levels {
  double unit;
  double lowest;
  double highest;
  double step = 1;
};

template <class T>
Dataset quantize(const Dataset& data, const Levels& levels, SampleTally& tally) {
  Dataset samples = Dataset::of<T>(data.shape());
  const std::span<T> to = samples.span<T>();
  for_each_real_part(data, tally, [&](std::size_t i, double value) {
    const double nearest = std::rint(value * levels.unit);
    const double kept = std::clamp(nearest, levels.lowest, levels.highest);
    tally.clipped += kept != nearest ? 1 : 0;
    to[i] = static_cast<T>(kept * levels.step);
  });
  return samples;
}

bool lies_on_levels(const Dataset& data, double white) {
  constexpr double rounding = 0.25 / 65535;
  return with_reals(data, [&](auto parts) {
    return std::ranges::all_of(parts, [&](double part) {
      return std::abs(part - std::rint(std::clamp(part, 0.0, 1.0) * white) / white) < rounding;
    });
  });
}

}  // namespace

void SampleTally::check_real() const {
  if (imaginary_energy > significant_share * significant_share * energy) {
    fail(ErrorCode::unsupported,
         "the result is complex ({:.3g}% of its magnitude is imaginary); write it to .npy, or "
         "draw a picture's spectrum with 'argand spectrum'",
         100 * std::sqrt(imaginary_energy / energy));
  }
}

Dataset to_pixels(const Dataset& data, int bits, SampleTally& tally) {
  const double white = (1 << bits) - 1;
  const Levels levels{.unit = white, .lowest = 0, .highest = white};
  return bits == 8 ? quantize<std::uint8_t>(data, levels, tally)
                   : quantize<std::uint16_t>(data, levels, tally);
}

Dataset to_sound_samples(const Dataset& data, int bits, SampleTally& tally) {
  if (bits < 32) {
    const double unit = std::ldexp(1, bits - 1);
    return quantize<std::int32_t>(
        data, {.unit = unit, .lowest = -unit, .highest = unit - 1, .step = 0x1p31 / unit}, tally);
  }
  Dataset floats = Dataset::of<float>(data.shape());
  const std::span<float> to = floats.span<float>();
  for_each_real_part(data, tally, [&](std::size_t i, double value) { to[i] = static_cast<float>(value); });
  return floats;
}

bool has_16_bit_levels(const Dataset& data) {
  return lies_on_levels(data, 65535) && !lies_on_levels(data, 255);
}

}  // namespace argand::io
