// A complex line of R·M points, as a transposing pass and a transform down columns:
//
//   X[k + R·m] = Σ_j w_M^(jm) · w^(jk) · Σ_r x[j + M·r] w_R^(rk)
//
// The inner sum is the transposing pass, of the first radix R; the outer one is R columns of M points.
//
//   x: R rows of M ──butterflies down, twiddles, transposed──> M rows of R ──`Columns`──> X
//
// The first pass has its lanes along j, and writes the R sums of each j as a row, already in the order that
// `Columns` needs. The rest happens in place in the output, so there is no pass that only reorders.
#pragma once

#include <array>

#include "fft/cpu/methods/columns.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

/// For each packet of j below `count` and each k from 1 to `radix` - 1, a packet of the roots w^(jk), forward
/// and conjugated.
template <class Real>
std::array<AlignedArray<std::complex<Real>>, 2> transposing_twiddles(int lanes, const Roots<Real>& roots,
                                                                     int radix, Index count);

template <class Real>
void to_inner_layout(const Passes<Real>& kernels, std::complex<Real>* packets, Index count) {
  if (!kernels.is_split) return;
  // Gathering with radix 1 only changes the layout.
  kernels.gathering[1]({.input = packets,
                        .first_input = packets,
                        .output = packets,
                        .butterflies = 1,
                        .input_width = count,
                        .output_width = count});
}

template <class Real>
class DirectLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  DirectLine(const Passes<Real>& kernels, const Caches& caches, int first_radix, const Radices& rest);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  void run(const Batch& lines, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] bool works_in_aligned_output(Direction /*direction*/) const override {
    return stride_ == radix_ && columns_.loop_bytes() == 0;
  }
  [[nodiscard]] std::string describe() const override;

 private:
  DirectLine(const Passes<Real>& kernels, const Caches& caches, int first_radix, Columns<Real> columns);

  [[nodiscard]] TransposingPass<Real> first_pass(const Complex* input, Complex* rows, const Work& work) const;

  const Passes<Real>& kernels_;
  int radix_;
  Index stride_;
  /// Whether an output that is not aligned for packets is worth a detour through the scratch.
  bool realigns_;
  Columns<Real> columns_;
  /// The lines of a batch that share the calls of the column passes; 1 if they cannot.
  Index group_;
  // By direction. The twiddles are whole, or those of the first packet with a coarse factor for each other
  // one.
  std::array<AlignedArray<Complex>, 2> twiddles_;
  std::array<AlignedArray<Complex>, 2> coarse_;
  std::array<std::vector<std::uint32_t>, 2> order_;
};

}  // namespace argand::fft::cpu
