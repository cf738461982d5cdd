// The formats of game engines, which fill all four bytes: a depth, or a colour of three numbers. None of them
// can say that there is no data. Their encoders clamp what is out of range, and store NaN as 0.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace argand::pack {

/// A number from 0 to 1 in `steps` even steps, as four digits whose bases need not be the same.
struct DepthLayout {
  static constexpr int channels = 1;

  [[nodiscard]] bool is_out_of_range(double value) const {
    const double code = std::rint(value * steps);
    return !(code >= 0 && code <= steps);
  }
  void encode(const double* value, std::uint8_t* texel) const;
  void decode(const std::uint8_t* texel, double* value) const;

  /// The steps that one unit of R, G, B and A is worth.
  std::array<double, 4> worths;
  double steps;
  /// Whether A is the highest digit and R the lowest.
  bool is_reversed = false;
};

/// Three mantissas and one exponent E. A channel is its mantissa times 2^(E - `bias`).
struct SharedExponentLayout {
  static constexpr int channels = 3;

  [[nodiscard]] double mantissa_codes() const { return 1 << mantissa_bits; }
  [[nodiscard]] int top_exponent() const { return (1 << (32 - 3 * mantissa_bits)) - 1; }
  [[nodiscard]] double step(int exponent) const { return std::ldexp(1, exponent - bias); }
  [[nodiscard]] double largest() const { return (mantissa_codes() - 1) * step(top_exponent()); }
  [[nodiscard]] bool is_out_of_range(double value) const {
    return !(value >= 0 && value < (mantissa_codes() - 0.5) * step(top_exponent()));
  }
  void encode(const double* colour, std::uint8_t* texel) const;
  void decode(const std::uint8_t* texel, double* colour) const;

  /// The texel is a little-endian word: red's mantissa, green's, blue's, and the exponent in the rest.
  int mantissa_bits;
  int bias;
  /// The lowest that is written for a colour other than black.
  int lowest_exponent;
};

/// A channel is its byte, times the byte in A, times `largest` / 255².
struct MultiplierLayout {
  static constexpr int channels = 3;

  [[nodiscard]] bool is_out_of_range(double value) const {
    return !(value >= 0 && value / largest * 255 < 255.5);
  }
  void encode(const double* colour, std::uint8_t* texel) const;
  void decode(const std::uint8_t* texel, double* colour) const;

  double largest;
};

}  // namespace argand::pack
