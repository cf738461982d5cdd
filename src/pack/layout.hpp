#pragma once

#include <cmath>
#include <string>

#include "argand/pack.hpp"

namespace argand::pack {

inline constexpr int texel_bytes = 4;

/// What stands behind a `Format`: a sign bit, an exponent and a mantissa, with the meanings of IEEE 754.
struct Layout {
  static const Layout& of(const Format& format) { return *format.layout_; }

  [[nodiscard]] int bits() const { return 1 + exponent_bits + mantissa_bits; }
  [[nodiscard]] int channels() const { return bits() / 8; }
  [[nodiscard]] int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  /// The exponent field of infinities and NaN.
  [[nodiscard]] int top_exponent() const { return (1 << exponent_bits) - 1; }
  [[nodiscard]] double largest() const { return std::ldexp(2 - std::ldexp(1, -mantissa_bits), bias()); }
  /// The smallest magnitude that rounds to infinity.
  [[nodiscard]] double overflow() const { return std::ldexp(2 - std::ldexp(1, -mantissa_bits - 1), bias()); }

  /// `ieee32` is a float as it lies in memory, lowest byte first. Shorter formats have their highest byte
  /// first.
  [[nodiscard]] bool is_ieee32() const { return bits() == 32; }

  std::string name;
  int exponent_bits;
  int mantissa_bits;
};

}  // namespace argand::pack
