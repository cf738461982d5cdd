// Roots of unity, w^k = e^(-2πik/n), correct to the last bit of f32 and to about half a bit of f64.
#pragma once

#include <complex>
#include <type_traits>
#include <vector>

#include "base/extended.hpp"
#include "base/integer.hpp"

namespace argand::fft {

/// e^(-2πik/n) for any integer k. The angle is reduced in integers, so the axes and diagonals are exact.
ExtendedComplex extended_root(Index k, Index n);

inline std::complex<double> unit_root(Index k, Index n) { return rounded<double>(extended_root(k, n)); }

/// All n roots of one order from two tables of about √n entries: w^k = w^(high part of k) · w^(low part),
/// multiplied in a type wider than `Real` and rounded once.
template <class Real>
class Roots {
 public:
  using Wide = std::conditional_t<std::is_same_v<Real, float>, std::complex<double>, ExtendedComplex>;

  explicit Roots(Index n);

  /// w^k before rounding, for 0 <= k < n.
  [[nodiscard]] Wide wide(Index k) const {
    const Wide a = coarse_[k >> shift_];
    const Wide b = fine_[k & ((Index{1} << shift_) - 1)];
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
  }

  /// w^k, for 0 <= k < n.
  std::complex<Real> operator[](Index k) const { return rounded<Real>(wide(k)); }

 private:
  int shift_;
  std::vector<Wide> coarse_;
  std::vector<Wide> fine_;
};

extern template class Roots<float>;
extern template class Roots<double>;

}  // namespace argand::fft
