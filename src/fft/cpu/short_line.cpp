#include "fft/cpu/short_line.hpp"

#include <fmt/core.h>

#include "fft/cpu/direct_line.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

template <class Real>
ShortLine<Real>::ShortLine(const Kernels<Real>& kernels, const typename Kernels<Real>::Codelet& codelet)
    : ComplexLine<Real>(codelet.length), kernel_{codelet.run[0], codelet.run[1]} {
  const int second_radix = codelet.length / codelet.first_radix;
  table_[0] = transposing_twiddles<Real>(codelet.first_radix, second_radix, kernels.lanes);
  table_[1] = conjugated(table_[0]);
  description_ =
      fmt::format("radices {}*{} in registers ({})", codelet.first_radix, second_radix, kernels.name);
}

template <class Real>
ShortLine<Real>::ShortLine(const Kernels<Real>& kernels, Index length)
    : ComplexLine<Real>(length),
      kernel_{kernels.odd_lines, kernels.odd_lines},
      description_(fmt::format("{} points by the definition ({})", length, kernels.name)) {
  std::vector<Complex> roots(length);
  for (Index k = 0; k < length; ++k) roots[k] = static_cast<Complex>(unit_root(-k, length));
  const Index half = length / 2;
  const Index lanes = kernels.lanes;
  for (AlignedArray<Complex>& table : table_) {
    table = AlignedArray<Complex>(2 * half * round_up(half, lanes));
    Complex* entry = table.data();
    for (Index next = 0; next < half; next += lanes) {
      for (Index j = 1; j <= half; ++j, entry += 2 * lanes) {
        for (Index lane = 0; lane < lanes; ++lane) {
          const Complex root = roots[j * (std::min(next, half - lanes) + lane + 1) % length];
          entry[lane] = {root.real(), root.real()};
          entry[lanes + lane] = {root.imag(), root.imag()};
        }
      }
    }
  }
}

template class ShortLine<float>;
template class ShortLine<double>;

}  // namespace argand::fft::cpu
