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
void for_each_real_part(const Dataset& data, SampleTally& tally, const Take& take, bool allows_gaps = false) {
  const auto visit = [&](const auto& numbers) {
    const std::size_t step = data.is_complex() ? 2 : 1;
    for (std::size_t i = 0; i * step < numbers.size(); ++i) {
      const double real = numbers[i * step] / data.full_scale;
      const double imaginary = data.is_complex() ? numbers[i * step + 1] / data.full_scale : 0;
      if (!std::isfinite(real) || !std::isfinite(imaginary)) {
        if (!allows_gaps)
          fail(ErrorCode::unsupported, "the result has NaN or infinite values; write it to .npy");
        take(i, real);
        continue;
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
  const double unit = data.is_stored ? 1 : levels.unit;
  tally.floor = levels.lowest / unit;
  tally.ceiling = data.is_stored ? levels.highest : 1;
  for_each_real_part(data, tally, [&](std::size_t i, double value) {
    const double nearest = std::rint(value * unit);
    const double kept = std::clamp(nearest, levels.lowest, levels.highest);
    tally.clipped += kept != nearest ? 1 : 0;
    to[i] = static_cast<T>(kept * levels.step);
  });
  return samples;
}

template <class Real>
Dataset real_parts(const Dataset& data, SampleTally& tally, bool allows_gaps) {
  Dataset reals = Dataset::of<Real>(data.shape());
  const std::span<Real> to = reals.span<Real>();
  for_each_real_part(
      data, tally, [&](std::size_t i, double value) { to[i] = static_cast<Real>(value); }, allows_gaps);
  return reals;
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
  return real_parts<float>(data, tally, false);
}

Dataset to_floats(const Dataset& data, int bits, SampleTally& tally) {
  return bits == 64 ? real_parts<double>(data, tally, true) : real_parts<float>(data, tally, true);
}

std::pair<double, double> rescale(Dataset& data, Medium medium) {
  const Index channels = channels_of_picture(data.shape());
  const bool has_alpha =
      data.medium == Medium::picture && data.has_levels && !data.is_stored && channels % 2 == 0;
  const Index parts = data.is_complex() ? 2 : 1;
  data.is_stored = false;
  return with_reals(data, [&]<class Real>(std::span<Real> reals) {
    const auto is_colour = [&](Index i) { return !has_alpha || i / parts % channels != channels - 1; };
    double lowest = NAN;
    double highest = NAN;
    for (Index i = 0; i < std::ssize(reals); i += parts) {
      if (!is_colour(i) || std::isinf(reals[i])) continue;
      lowest = std::fmin(lowest, reals[i]);
      highest = std::fmax(highest, reals[i]);
    }
    if (medium == Medium::sound) {
      // The highest sample of 16 bits is one step below 1.
      highest = std::max(-lowest, highest) * (1 + 0x1p-14);
      lowest = -highest;
    }
    const double zero = medium == Medium::sound ? 0 : lowest;
    const double span = highest > zero ? highest - zero : 1;
    for (Index i = 0; i < std::ssize(reals); ++i) {
      if (is_colour(i)) reals[i] = static_cast<Real>((reals[i] - (i % parts == 0 ? zero : 0)) / span);
    }
    return std::pair(lowest, highest);
  });
}

bool has_16_bit_levels(const Dataset& data) {
  return lies_on_levels(data, 65535) && !lies_on_levels(data, 255);
}

}  // namespace argand::io
