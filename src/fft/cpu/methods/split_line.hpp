// A complex line that is whole split packets, by the passes of line_kernels.hpp:
//
//   X[k + S·m] = Σ_r w_R^(rm) · w_RS^(rk) · Y_r[k]
//
// for each radix R, where Y_r are the transforms of S points so far. The entering pass writes the output, and
// the others work there in place and depth first, so that each block is finished while it is in the
// first-level cache.
//
// An inverse is the forward transform of the points 0, n-1, ..., 1. The entering pass reads its legs
// backwards, which leaves only the first column one point early; a product with roots puts that right.
#pragma once

#include "fft/cpu/methods/joining.hpp"

namespace argand::fft::cpu {

/// The cheapest radices, the entering one first, and their cost in cycles. It is infinite if there are none.
struct SplitSeries {
  double cost;
  Radices radices;
};

SplitSeries cheapest_split_series(const Planner& planner, Index length, int entering_radix);

template <class Real>
class SplitLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  SplitLine(const LineKernels<Real>& kernels, const Caches& caches, const Radices& radices);

  void transform(const Complex* input, Complex* output, const Work& work) const override;

  /// Leaves the result split, in the output or in the scratch, and returns it.
  const Complex* transform_to_packets(const Complex* input, Complex* output, const Work& work) const;

  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] bool works_in_aligned_output(Direction /*direction*/) const override { return true; }
  [[nodiscard]] std::string describe() const override;

 private:
  struct Call {
    JoiningKernel kernel;
    JoiningPass pass;
    /// In points.
    Index offset;
  };

  void schedule(std::size_t last_pass, Index offset, Index block_points);
  template <bool Closes>
  Complex* run(const Complex* input, Complex* output, const Work& work) const;
  void run_shared(const Complex* input, Complex* rows, Complex* output, const Work& work) const;
  void enter(const Complex* input, Complex* rows, Index first, Index count, const Work& work) const;

  const LineKernels<Real>& kernels_;
  int radix_;
  Index columns_;
  /// How far ahead within the line the entering pass prefetches; 0 if it is short.
  Index own_prefetch_;
  /// In bytes, by direction.
  std::vector<std::uint32_t> order_[2];
  AlignedArray<Complex> delay_;
  std::vector<Joining<Real>> passes_;
  /// All but the last pass, in the order of their running.
  std::vector<Call> calls_;
  JoiningPass last_;
  /// By whether it closes.
  JoiningKernel last_kernel_[2];
};

}  // namespace argand::fft::cpu
