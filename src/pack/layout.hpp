// What stands behind a `Format`. A code is the unsigned number that a texel's bytes spell.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "argand/pack.hpp"
#include "pack/engine_layouts.hpp"

namespace argand::pack {

inline constexpr int texel_bytes = 4;

/// A sign bit, an exponent and a mantissa, with the meanings of IEEE 754.
struct FloatLayout {
  [[nodiscard]] int bits() const { return 1 + exponent_bits + mantissa_bits; }
  [[nodiscard]] bool is_ieee32() const { return bits() == 32; }
  [[nodiscard]] int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  /// The exponent field of infinities and NaN.
  [[nodiscard]] int top_exponent() const { return (1 << exponent_bits) - 1; }
  [[nodiscard]] int infinity_code() const { return top_exponent() << mantissa_bits; }
  [[nodiscard]] int nan_code() const { return infinity_code() | 1 << (mantissa_bits - 1); }
  [[nodiscard]] double smallest_normal() const { return std::ldexp(1, 1 - bias()); }
  [[nodiscard]] double largest() const { return std::ldexp(2 - std::ldexp(1, -mantissa_bits), bias()); }
  /// The smallest magnitude that rounds to infinity.
  [[nodiscard]] double overflow() const { return std::ldexp(2 - std::ldexp(1, -mantissa_bits - 1), bias()); }

  int exponent_bits;
  int mantissa_bits;
};

/// Even steps: `steps` of them make up `span`, and the value `origin` has the code `origin_code`. The terrain
/// formats count from sea level, so that encoding a float involves no rounding but the last.
struct FixedLayout {
  [[nodiscard]] int top_code() const { return (1 << bits) - 1; }
  [[nodiscard]] double step() const { return span / steps; }
  /// Where a value lies, in steps from the origin.
  [[nodiscard]] double position(double value) const { return (value - origin) / span * steps; }
  /// It may lie outside 0 to `top_code()`.
  [[nodiscard]] double nearest_code(double value) const { return std::rint(position(value)) + origin_code; }
  [[nodiscard]] double value(double code) const { return origin + (code - origin_code) / steps * span; }

  /// Whether its range is the caller's to choose.
  bool is_linear;
  int bits;
  double steps;
  double span = 1;
  double origin = 0;
  int origin_code = 0;
};

using EngineLayout = std::variant<DepthLayout, SharedExponentLayout, MultiplierLayout>;

struct detail::Layout {
  static const Layout& of(const Format& format) { return *format.layout_; }

  [[nodiscard]] int bits() const { return engine ? 32 : fixed ? fixed->bits : floating->bits(); }
  [[nodiscard]] int channels() const { return !engine || is<DepthLayout>() ? 1 : 3; }
  [[nodiscard]] bool is_ieee32() const { return floating && floating->is_ieee32(); }
  [[nodiscard]] bool is_linear() const { return fixed && fixed->is_linear; }
  template <class Kind>
  [[nodiscard]] bool is() const {
    return engine && std::holds_alternative<Kind>(*engine);
  }
  /// Whether its range is the caller's to choose.
  [[nodiscard]] bool takes_range() const { return is_linear() || is<MultiplierLayout>(); }
  [[nodiscard]] bool is_out_of_range(double value) const;

  /// The channel, from 0 for R, of a code's byte, from 0 for the lowest.
  [[nodiscard]] int channel_of_byte(int byte) const { return is_ieee32() ? byte : bits() / 8 - 1 - byte; }

  std::string name;
  Range range;
  double max_error;
  double max_relative_error = 0;
  /// Exactly one of the three is present.
  std::optional<FloatLayout> floating{};
  std::optional<FixedLayout> fixed{};
  std::optional<EngineLayout> engine{};
};

using detail::Layout;

/// Each split of `bits`, 16 or 24, from the narrowest exponent to the widest.
std::vector<Format> float_formats(int bits);

/// Those with even steps over a range of their own.
std::vector<Format> terrain_formats();

/// The depths and the colours.
std::vector<Format> engine_formats();

/// The floats and the even steps that have names of their own, and the two usual 16-bit floats.
std::vector<Format> common_formats();

/// "-10000 to 1667721.5", and "0.05" or "2^-17 of the value, or 2^-79 near zero".
std::string describe_range(const Format& format);
std::string describe_error(const Format& format);

}  // namespace argand::pack
