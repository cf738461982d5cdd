// Complex lines with a large prime factor, as circular convolutions of a smooth length.
#pragma once

#include <memory>

#include "fft/cpu/kernels.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

/// Convolves circularly with one fixed sequence.
template <class Real>
class CircularFilter {
 public:
  using Complex = std::complex<Real>;

  /// `taps` has the line's length.
  CircularFilter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> line,
                 AlignedArray<Complex> taps);

  /// Filters `values` in place and adds `offset` to each. Returns the sum of the values before.
  Complex run(Complex* values, Complex offset, Work work) const;

  [[nodiscard]] Index scratch_bytes(int threads) const;
  [[nodiscard]] const ComplexLine<Real>& line() const { return *line_; }

 private:
  const Kernels<Real>& kernels_;
  std::unique_ptr<ComplexLine<Real>> line_;
  AlignedArray<Complex> response_;
};

/// A prime length p (Rader, 1968). With g a primitive root of p, the indices 1 to p-1 are its powers, and
///
///   X[g^-q] = x[0] + Σ_r x[g^r] · w^(g^(r-q))
template <class Real>
class RaderLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// `inner` has the length p - 1.
  RaderLine(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  /// g^r, for r from 0 to p - 1 inclusive.
  std::vector<std::uint32_t> powers_;
  CircularFilter<Real> filter_;
};

/// Any length n (Bluestein, 1970). With the chirp c[j] = e^(-πij²/n),
///
///   X[k] = c[k] · Σ_j (x[j] c[j]) · conj(c[k-j])
template <class Real>
class BluesteinLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// `inner` has at least 2n - 2 points: the two ends of the chirp are equal, so they may share a place.
  BluesteinLine(const Kernels<Real>& kernels, Index length, std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  const Kernels<Real>& kernels_;
  AlignedArray<Complex> chirp_;
  CircularFilter<Real> filter_;
};

}  // namespace argand::fft::cpu
