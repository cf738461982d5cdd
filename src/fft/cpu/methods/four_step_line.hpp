// A complex line of H·W points, seen as H rows of W (Bailey, "FFTs in external or hierarchical memory",
// 1990):
//
//   X[k + H·m] = Σ_j w_W^(jm) · w^(jk) · Σ_r x[j + W·r] w_H^(rk)
//
//   x: H rows of W ──`Columns`, twiddles, transposed──> the middle: W rows of H ──`Columns`──> X
//
// Both sums run down columns, a cache-sized panel at a time, so the data crosses the memory bus twice in all.
// The twiddles and the transposition happen as a panel leaves the first sum.
#pragma once

#include "fft/cpu/methods/columns.hpp"

namespace argand::fft::cpu {

template <class Real>
class FourStepLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  /// The radices multiply to H and to W, both at least `kernels.lanes`. Unless it is `frugal`, a line beyond
  /// the caches keeps its middle in scratch even out of place, where rows can be padded and streamed.
  FourStepLine(const Passes<Real>& kernels, const Caches& caches, const Radices& first, const Radices& second,
               bool frugal);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  FourStepLine(const Passes<Real>& kernels, Columns<Real> first, Columns<Real> second, Index stream_bytes,
               bool frugal);

  const Passes<Real>& kernels_;
  bool streams_;
  Columns<Real> first_;
  Columns<Real> second_;
  Panels first_panels_;
  Panels second_panels_;
  Index buffer_bytes_;
  /// The distance between the transposed rows when they lie in the scratch.
  Index padded_stride_;
  /// w^(jk) for j within a panel, and for the first j of each panel.
  AlignedArray<Complex> fine_;
  AlignedArray<Complex> coarse_;
};

}  // namespace argand::fft::cpu
