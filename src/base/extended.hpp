// A type with more bits than f64, for constants that must round correctly to it.
#pragma once

#include <complex>
#include <limits>

#include "base/double_double.hpp"

namespace argand {

/// Only x86 has such a `long double` in hardware. Under Microsoft's and Apple's ARM conventions that type is
/// f64, and elsewhere it is computed by slow calls.
using Extended =
    std::conditional_t<std::numeric_limits<long double>::digits == 64, long double, DoubleDouble>;

inline constexpr Extended extended_pi = Extended{0x1.921fb54442d18p+1} + Extended{0x1.1a62633145c07p-53};
inline constexpr Extended extended_root_two =
    Extended{0x1.6a09e667f3bcdp+0} - Extended{0x1.bdd3413b26456p-54};

/// `std::complex` holds only the built-in types.
class ExtendedComplex {
 public:
  constexpr ExtendedComplex(Extended real = 0, Extended imag = 0) : real_(real), imag_(imag) {}

  [[nodiscard]] constexpr Extended real() const { return real_; }
  [[nodiscard]] constexpr Extended imag() const { return imag_; }

  friend constexpr ExtendedComplex conj(const ExtendedComplex& z) { return {z.real_, -z.imag_}; }
  friend constexpr ExtendedComplex operator+(const ExtendedComplex& a, const ExtendedComplex& b) {
    return {a.real_ + b.real_, a.imag_ + b.imag_};
  }
  friend constexpr ExtendedComplex operator-(const ExtendedComplex& a, const ExtendedComplex& b) {
    return {a.real_ - b.real_, a.imag_ - b.imag_};
  }
  friend constexpr ExtendedComplex operator*(const ExtendedComplex& a, const ExtendedComplex& b) {
    return {a.real_ * b.real_ - a.imag_ * b.imag_, a.real_ * b.imag_ + a.imag_ * b.real_};
  }

 private:
  Extended real_;
  Extended imag_;
};

template <class Real, class Complex>
constexpr std::complex<Real> rounded(const Complex& z) {
  return {static_cast<Real>(z.real()), static_cast<Real>(z.imag())};
}

}  // namespace argand
