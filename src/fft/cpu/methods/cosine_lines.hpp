// Cosine and sine transforms of lines, through real and complex ones. The definitions are SciPy's.
//
// A sine transform of type II or IV is the cosine transform of the signal with its odd points negated, read
// backwards; type III is the transpose of type II. Both changes are made in passing.
#pragma once

#include "fft/cpu/methods/real_line.hpp"

namespace argand::fft::cpu {

/// Type I: the real transform of the signal followed by its mirror image.
template <class Real>
class MirroredLine final : public SquareLine<Real> {
 public:
  /// `period` transforms `logical_length(kind, length)` points.
  MirroredLine(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length, RealLine<Real> period);

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override { return "mirrored, " + period_.describe(); }

 private:
  const Kernels<Real>& kernels_;
  bool sine_;
  bool orthogonal_;
  RealLine<Real> period_;
};

/// Types II and III (Makhoul, "A fast cosine transform in one and two dimensions", 1980). With V the real
/// transform of the even points followed by the odd ones backwards, and u = e^(-πik/2n),
///
///   X[k] = 2·Re(u·V[k]),  X[n-k] = -2·Im(u·V[k])
template <class Real>
class FoldedLine final : public SquareLine<Real> {
 public:
  FoldedLine(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length, RealLine<Real> real);

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override { return "folded, " + real_.describe(); }

 private:
  void type_two(const Real* input, Real* output, Work work) const;
  void type_three(const Real* input, Real* output, Work work) const;

  const Kernels<Real>& kernels_;
  bool sine_;
  bool forward_is_type_two_;
  bool orthogonal_;
  RealLine<Real> real_;
  Ramp<Real> twiddles_;
};

/// Type IV. For an even length, with u[j] = e^(-πi(8j+1)/8n) and Z the transform of
/// u[j]·(x[2j] + i·x[n-1-2j]),
///
///   X[2k] = 2·Re(u[k]·Z[k]),  X[n-1-2k] = -2·Im(u[k]·Z[k])
///
/// For an odd length, with v folded as above but with the odd points negated, and Z the transform of
/// e^(-πij/n)·v[j], X[k] = 2·Re(e^(-πi(2k+1)/4n)·Z[k]).
template <class Real>
class QuarterShiftedLine final : public SquareLine<Real> {
 public:
  /// `inner` has `RealLine::inner_length(length)` points.
  QuarterShiftedLine(const Kernels<Real>& kernels, Kind kind, Index length,
                     std::unique_ptr<ComplexLine<Real>> inner);

  void transform(const Real* input, Real* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  void transform_even(const Real* input, Real* output, Work work) const;
  void transform_odd(const Real* input, Real* output, Work work) const;

  const Kernels<Real>& kernels_;
  bool sine_;
  std::unique_ptr<ComplexLine<Real>> inner_;
  Ramp<Real> before_;
  Ramp<Real> after_;  // Only for an odd length.
};

}  // namespace argand::fft::cpu
