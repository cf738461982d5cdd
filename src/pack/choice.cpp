// A format is chosen by trying it on the values. A bound would miss those that it happens to hold exactly,
// such as whole metres.
#include <algorithm>

#include "base/error.hpp"
#include "pack/layout.hpp"
#include "pack/loss.hpp"

namespace argand::pack {
namespace {

/// The values of one trial step: few enough to stay in cache, and to drop a hopeless format early. They make
/// whole colours.
constexpr std::size_t block_size = 2046;

/// Stops after the first block for which `is_hopeless(loss)`.
template <class Real, class Predicate>
Loss measure_until(const Format& format, std::span<const Real> values, const Predicate& is_hopeless) {
  std::vector<std::uint8_t> texels;
  std::vector<double> stored;
  const bool is_colour = format.channels() == 3;
  Loss loss;
  for (std::size_t first = 0; first < values.size() && !is_hopeless(loss); first += block_size) {
    const std::span block = values.subspan(first, std::min(block_size, values.size() - first));
    texels.resize(block.size() / format.channels() * texel_bytes);
    stored.resize(block.size());
    loss.clamped += encode(format, block, texels, {.clamp = true});
    decode(format, texels, stored);
    for (std::size_t i = 0; i < block.size(); ++i) {
      const double value = block[i];
      const double error = std::abs(stored[i] - value);
      loss.nans += std::isnan(value) ? 1 : 0;
      if (!(error > 0)) continue;
      loss.largest_error = std::max(loss.largest_error, error);
      const double size = is_colour ? std::ranges::max(block.subspan(i - i % 3, 3)) : value;
      loss.largest_relative_error =
          std::max(loss.largest_relative_error, std::isinf(error) ? error : error / std::abs(size));
    }
  }
  return loss;
}

template <class Real>
Range range_of(std::span<const Real> values) {
  Real lowest = std::numeric_limits<Real>::infinity();
  Real highest = -lowest;
  for (const Real value : values) {
    if (!std::isfinite(value)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  if (lowest > highest) return {};
  if (lowest < highest) return {lowest, highest};
  // The lowest end of a range comes back exactly.
  return {lowest, lowest + std::max(1.0, 0x1p-10 * std::abs(lowest))};
}

/// In the order that settles a draw: a float needs no range, and keeps the sign of zero.
std::vector<Format> candidates(int bits, Range range) {
  if (bits == 32) return {Format::parse("ieee32")};
  std::vector<Format> formats = float_formats(bits);
  if (std::isfinite(range.highest - range.lowest)) {
    formats.push_back(Format::parse(fmt::format("linear{}", bits), range));
  }
  return formats;
}

template <class Real>
Format smallest_format(std::span<const Real> values, const Tolerance& tolerance) {
  if (!(tolerance.max_error >= 0) || !(tolerance.max_relative_error >= 0)) {
    fail(ErrorCode::invalid_argument, "a largest error must be 0 or more");
  }
  const auto badness = [by_relative = std::isinf(tolerance.max_error)](const Loss& loss) {
    return by_relative ? loss.largest_relative_error : loss.largest_error;
  };
  const Range range = range_of(values);
  for (const int bits : {16, 24, 32}) {
    std::optional<Format> best;
    Loss best_loss;
    const auto is_hopeless = [&](const Loss& loss) {
      return loss.clamped > 0 || !loss.is_within(tolerance) || (best && badness(loss) >= badness(best_loss));
    };
    for (const Format& format : candidates(bits, range)) {
      const Loss loss = measure_until(format, values, is_hopeless);
      if (is_hopeless(loss)) continue;
      best = format;
      best_loss = loss;
    }
    if (best) return *best;
  }
  const Loss loss = measure_loss(Format::parse("ieee32"), values);
  fail(ErrorCode::unsupported,
       "no format is that accurate: even ieee32 makes an error of {:.3g}, and a relative error of {:.3g}",
       loss.largest_error, loss.largest_relative_error);
}

}  // namespace

template <class Real>
Loss measure_loss(const Format& format, std::span<const Real> values) {
  return measure_until(format, values, [](const Loss&) { return false; });
}

template Loss measure_loss(const Format&, std::span<const float>);
template Loss measure_loss(const Format&, std::span<const double>);

Range measure_range(std::span<const float> values) { return range_of(values); }

Range measure_range(std::span<const double> values) { return range_of(values); }

Format choose_format(std::span<const float> values, const Tolerance& tolerance) {
  return smallest_format(values, tolerance);
}

Format choose_format(std::span<const double> values, const Tolerance& tolerance) {
  return smallest_format(values, tolerance);
}

}  // namespace argand::pack
