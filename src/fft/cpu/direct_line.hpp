// A complex line of R·M points, as a transposing pass and a transform down columns:
//
//   X[k + R·m] = Σ_j w_M^(jm) · w^(jk) · Σ_r x[j + M·r] w_R^(rk)
//
// The first pass has its lanes along j, and writes the R sums of each j as a row, already in the order that
// `Columns` needs. The rest happens in place in the output, so there is no pass that only reorders.
#pragma once

#include "fft/cpu/columns.hpp"

namespace argand::fft::cpu {

/// w^(jk) of order `radix·length`, laid out for a transposing pass.
template <class Real>
AlignedArray<std::complex<Real>> transposing_twiddles(int radix, Index length, int lanes);

template <class Real>
AlignedArray<std::complex<Real>> conjugated(const AlignedArray<std::complex<Real>>& table) {
  AlignedArray<std::complex<Real>> result(table.size());
  std::transform(table.data(), table.data() + table.size(), result.data(),
                 [](auto z) { return std::conj(z); });
  return result;
}

template <class Real>
class DirectLine final : public ComplexLine<Real> {
 public:
  using Complex = std::complex<Real>;

  DirectLine(const Kernels<Real>& kernels, int first_radix, const Radices& rest);

  void transform(const Complex* input, Complex* output, const Work& work) const override;
  [[nodiscard]] Index scratch_bytes(Direction direction, bool in_place, int threads) const override;
  [[nodiscard]] std::string describe() const override;

 private:
  DirectLine(const Kernels<Real>& kernels, int first_radix, Columns<Real> columns);

  struct Tables {
    AlignedArray<Complex> twiddles;
    AlignedArray<Complex> coarse;
    std::vector<std::uint32_t> order;
  };

  const Kernels<Real>& kernels_;
  int radix_;
  Index stride_;
  /// Whether an output that is not aligned for packets is worth a detour through the scratch.
  bool realigns_;
  Columns<Real> columns_;
  Tables tables_[2];  // By direction.
};

}  // namespace argand::fft::cpu
