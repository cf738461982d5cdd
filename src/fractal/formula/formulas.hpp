// The formulas of formulas-inl.hpp, for doubles and for a kernel's symbolic values.
#pragma once

#include <bit>
#include <complex>
#include <concepts>

#include "argand/fractal.hpp"

namespace argand::fractal {

/// What symbolic values have as well.
inline double select(bool condition, double yes, double no) { return condition ? yes : no; }

// A GPU's compiler fuses these where the hardware can.
template <class Real>
Real mul_add(const Real& a, const Real& b, const Real& c) {
  return a * b + c;
}

template <class Real>
Real neg_mul_add(const Real& a, const Real& b, const Real& c) {
  return c - a * b;
}

template <class Real>
Real negated_if_negative(const Real& a, const Real& sign) {
  return select(sign < 0, -a, a);
}

#include "fractal/formula/formulas-inl.hpp"

/// Doubles one at a time. Nothing is fused for them, so their products need not remember their factors.
using Plain = Complex<double>;

inline Plain operator*(const Plain& a, const Plain& b) { return product_of(a, b); }
inline Plain square(const Plain& z) { return z * z; }

/// z² − Z² = (2Z + δ) δ, which does not wait for the sum Z + δ.
inline Perturbed<Plain> square(const Perturbed<Plain>& z) {
  return {square(z.reference), (twice(z.reference) + z.delta) * z.delta, square(z.whole)};
}

inline Plain to_plain(std::complex<double> z) { return {z.real(), z.imag()}; }

/// One step of one orbit, for the estimates that come before an engine.
inline std::complex<double> next_point(Family family, int power, std::complex<double> z,
                                       std::complex<double> c) {
  const Power<double> formula{family, {static_cast<unsigned>(power), static_cast<double>(power)}};
  const Plain next = formula(to_plain(z), to_plain(c));
  return {next.real, next.imag};
}

}  // namespace argand::fractal
