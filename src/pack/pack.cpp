#include "argand/pack.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>

#include "base/error.hpp"
#include "pack/layout.hpp"
#include "pack/short_float.hpp"

namespace argand::pack {
namespace {

void check_sizes(std::size_t values, std::size_t bytes) {
  if (bytes != values * texel_bytes) {
    fail(ErrorCode::invalid_argument, "{} values take {} bytes as texels, not {}", values,
         values * texel_bytes, bytes);
  }
}

bool is_out_of_range(double value, double overflow) {
  return std::isfinite(value) && std::abs(value) >= overflow;
}

template <class Real>
[[noreturn]] void refuse(const Layout& layout, std::span<const Real> values, std::int64_t count) {
  const double overflow = layout.overflow();
  Real lowest = std::numeric_limits<Real>::max();
  Real highest = -lowest;
  for (const Real value : values) {
    if (!is_out_of_range(value, overflow)) continue;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  const std::string culprits = count == 1
                                   ? fmt::format("the value {} is", lowest)
                                   : fmt::format("{} values, from {} to {}, are", count, lowest, highest);
  fail(ErrorCode::unsupported, "{} out of range for {}, which holds magnitudes up to {:.6g}", culprits,
       layout.name, layout.largest());
}

std::int64_t encode_clamping(const Layout& layout, std::span<const float> values, std::uint8_t* texels) {
  if (!layout.is_ieee32()) return encode_short_floats(layout, values.data(), values.size(), texels);
  if (!values.empty()) std::memcpy(texels, values.data(), values.size_bytes());
  return 0;
}

/// Of the floats on either side of `value`, the one whose last bit is set. Rounding that to a shorter float
/// gives the same as rounding `value` once.
float round_to_odd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || std::isnan(value)) return nearest;
  const std::uint32_t truncated =
      std::bit_cast<std::uint32_t>(nearest) - (std::abs(nearest) > std::abs(value) ? 1 : 0);
  return std::bit_cast<float>(truncated | 1U);
}

std::int64_t encode_clamping(const Layout& layout, std::span<const double> values, std::uint8_t* texels) {
  const double overflow = layout.overflow();
  std::int64_t clamped = 0;
  std::array<float, 1024> block{};
  for (std::size_t first = 0; first < values.size(); first += block.size()) {
    const std::size_t count = std::min(block.size(), values.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      double value = values[first + i];
      if (is_out_of_range(value, overflow)) {
        value = std::copysign(layout.largest(), value);
        ++clamped;
      }
      block[i] = layout.is_ieee32() ? static_cast<float>(value) : round_to_odd(value);
    }
    encode_clamping(layout, std::span<const float>(block.data(), count), texels + first * texel_bytes);
  }
  return clamped;
}

template <class Real>
std::int64_t encode_checked(const Layout& layout, std::span<const Real> values,
                            std::span<std::uint8_t> texels, const EncodeOptions& options) {
  check_sizes(values.size(), texels.size());
  const std::int64_t clamped = encode_clamping(layout, values, texels.data());
  if (clamped > 0 && !options.clamp) refuse(layout, values, clamped);
  return clamped;
}

}  // namespace

Format Format::parse(std::string_view name) {
  for (const Layout& layout : {Layout{"ieee32", 8, 23}, Layout{"float24", 7, 16}}) {
    if (name == layout.name) return Format(std::make_shared<Layout>(layout));
  }
  fail(ErrorCode::invalid_argument, "there is no format named '{}'; the formats are ieee32 and float24",
       name);
}

std::string Format::name() const { return layout_->name; }

std::int64_t encode(const Format& format, std::span<const float> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options) {
  return encode_checked(Layout::of(format), values, texels, options);
}

std::int64_t encode(const Format& format, std::span<const double> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options) {
  return encode_checked(Layout::of(format), values, texels, options);
}

void decode(const Format& format, std::span<const std::uint8_t> texels, std::span<float> values) {
  const Layout& layout = Layout::of(format);
  check_sizes(values.size(), texels.size());
  if (!layout.is_ieee32()) {
    decode_short_floats(layout, texels.data(), values.size(), values.data());
  } else if (!values.empty()) {
    std::memcpy(values.data(), texels.data(), texels.size());
  }
}

}  // namespace argand::pack
