// Complex numbers with an exponent of any size, over `double` or a GPU's symbolic values.
//
// The exponent counts factors of 2^256, so comparisons and multiplications are all that it takes, and numbers
// of everyday size are plain doubles with the exponent 0.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>

#include "fractal/formula/formulas.hpp"

namespace argand::fractal {

inline constexpr int wide_unit_bits = 256;
inline constexpr double wide_unit = 0x1p256;
/// A mantissa's larger part lies from 1 / `wide_span` up to `wide_span`.
inline constexpr double wide_span = 0x1p128;
/// The exponent of zero. Nothing is smaller, so repeated squaring ends here.
inline constexpr double wide_floor = -1e15;

// What symbolic values have as well.
using std::abs;
using std::max;

/// (real + imag·i) · 2^(256 · exponent).
template <class Number>
struct WideOf {
  Number real = 0.0;
  Number imag = 0.0;
  Number exponent = wide_floor;

  /// The larger part of the mantissa.
  [[nodiscard]] Number size() const { return max(abs(real), abs(imag)); }

  /// Moves the mantissa one unit towards its range, which is enough after one product or sum.
  [[nodiscard, gnu::always_inline]] WideOf normalized() const {
    const Number larger = size();
    if constexpr (std::is_same_v<Number, double>) {
      if (larger >= 1 / wide_span && larger < wide_span) return {real, imag, max(exponent, wide_floor)};
    }
    const auto is_high = larger >= wide_span;
    const auto is_low = larger < 1 / wide_span;
    const Number scale =
        select(is_high, Number(1 / wide_unit), select(is_low, Number(wide_unit), Number(1.0)));
    const Number shift = select(is_high, Number(1.0), select(is_low, Number(-1.0), Number(0.0)));
    return {real * scale, imag * scale,
            select(larger <= 0.0, Number(wide_floor), max(exponent + shift, Number(wide_floor)))};
  }

  /// The factor that brings the mantissa to the exponent `higher`, or 0 where nothing of it would be felt.
  [[nodiscard]] Number scale_at(const Number& higher) const {
    return select(exponent >= higher, Number(1.0),
                  select(exponent + 1.0 >= higher, Number(1 / wide_unit), Number(0.0)));
  }

  [[gnu::always_inline]] friend WideOf operator+(const WideOf& a, const WideOf& b) {
    if constexpr (std::is_same_v<Number, double>) {
      if (a.exponent == b.exponent) return WideOf{a.real + b.real, a.imag + b.imag, a.exponent}.normalized();
      if (a.exponent > b.exponent + 1) return a;
    }
    const Number common = max(a.exponent, b.exponent);
    const Number a_scale = a.scale_at(common);
    const Number b_scale = b.scale_at(common);
    return WideOf{a.real * a_scale + b.real * b_scale, a.imag * a_scale + b.imag * b_scale, common}
        .normalized();
  }

  [[gnu::always_inline]] friend WideOf operator*(const WideOf& a, const WideOf& b) {
    return WideOf{a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real,
                  a.exponent + b.exponent}
        .normalized();
  }

  [[gnu::always_inline]] friend WideOf square(const WideOf& a) { return a * a; }

  /// Its mantissa may be past the range by a factor of 2, which is fine for a factor of a product.
  friend WideOf twice(const WideOf& a) { return {a.real + a.real, a.imag + a.imag, a.exponent}; }

  /// Compares the larger parts, as the squares of sizes would cost more.
  friend auto is_smaller(const WideOf& a, const WideOf& b) {
    return a.exponent < b.exponent || (a.exponent <= b.exponent && a.size() < b.size());
  }
};

using Wide = WideOf<double>;

inline Wide widen(double real, double imag = 0) {
  Wide number = Wide{real, imag, 0}.normalized();
  while (std::isfinite(number.size()) && number.size() != 0 &&
         (number.size() < 1 / wide_span || number.size() >= wide_span)) {
    number = number.normalized();
  }
  return number;
}

/// The nearest plain number. What is below 2^-896 becomes zero, which keeps slow subnormal numbers away.
inline std::complex<double> narrow(const Wide& number) {
  if (number.exponent == 0) return {number.real, number.imag};
  if (number.exponent < -3) return 0;
  constexpr double scales[] = {0x1p-768, 0x1p-512, 0x1p-256, 1, 0x1p256, 0x1p512, 0x1p768, HUGE_VAL};
  const double scale = scales[static_cast<int>(std::min(number.exponent, 4.0)) + 3];
  return {number.real * scale, number.imag * scale};
}

}  // namespace argand::fractal
