// A number as the unrounded sum of two doubles, which has about 104 bits (Dekker, "A floating-point technique
// for extending the available precision", 1971). It is for finite values far from overflow.
#pragma once

#include <cmath>
#include <concepts>
#include <type_traits>

namespace argand {

class DoubleDouble {
 public:
  constexpr DoubleDouble(double value = 0) : high_(value) {}
  template <std::integral Integer>
  constexpr DoubleDouble(Integer value) : high_(static_cast<double>(value)) {}

  /// a + b, exactly.
  static constexpr DoubleDouble sum(double a, double b) {
    const double high = a + b;
    const double of_b = high - a;
    return {high, (a - (high - of_b)) + (b - of_b)};
  }

  template <std::floating_point Real>
  explicit constexpr operator Real() const {
    return static_cast<Real>(high_) + (sizeof(Real) > sizeof(double) ? static_cast<Real>(low_) : 0);
  }

  constexpr DoubleDouble operator-() const { return {-high_, -low_}; }

  friend constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble highs = sum(a.high_, b.high_);
    return sum(highs.high_, highs.low_ + (a.low_ + b.low_));
  }
  friend constexpr DoubleDouble operator-(DoubleDouble a, DoubleDouble b) { return a + -b; }

  friend constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const double high = a.high_ * b.high_;
    return sum(high, error_of_product(a.high_, b.high_) + (a.high_ * b.low_ + a.low_ * b.high_));
  }

  friend constexpr DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
    const double high = a.high_ / b.high_;
    return sum(high, (a - b * high).high_ / b.high_);
  }

  /// Of a positive number: one step of Newton's method from the root in f64.
  friend DoubleDouble sqrt(DoubleDouble square) {
    const DoubleDouble root = std::sqrt(square.high_);
    return root + (square - root * root).high_ / (2 * root.high_);
  }

 private:
  constexpr DoubleDouble(double high, double low) : high_(high), low_(low) {}

  /// What rounding takes from a · b.
  static constexpr double error_of_product(double a, double b) {
#ifdef __aarch64__
    if (!std::is_constant_evaluated()) return std::fma(a, b, -(a * b));
#endif
    // The products of halves of 26 bits are exact.
    constexpr double splitter = 0x1p27 + 1;
    const double a_high = splitter * a - (splitter * a - a);
    const double b_high = splitter * b - (splitter * b - b);
    const double a_low = a - a_high;
    const double b_low = b - b_high;
    return a_high * b_high - a * b + a_high * b_low + a_low * b_high + a_low * b_low;
  }

  double high_;
  double low_ = 0;
};

}  // namespace argand
