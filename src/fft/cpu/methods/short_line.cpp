#include "fft/cpu/methods/short_line.hpp"

#include <fmt/format.h>

#include "fft/cpu/methods/direct_line.hpp"
#include "fft/cpu/plan/tuning.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

template <class Real>
ShortLine<Real>::ShortLine(const Passes<Real>& kernels, const Codelet& codelet)
    : ComplexLine<Real>(codelet.length), codelet_(codelet) {
  const Radices radices(codelet.radices, std::find(codelet.radices, std::end(codelet.radices), 0));
  if (radices.size() > 1) {
    table_ = std::move(transposing_twiddles(kernels, Roots<Real>(codelet.length), radices[0],
                                            codelet.length / radices[0])[0]);
  }
  description_ = fmt::format("radices {} in one kernel ({})", fmt::join(radices, "*"), kernels.name);
}

template <class Real>
ShortLine<Real>::ShortLine(const Kernels<Real>& kernels, Index length)
    : ComplexLine<Real>(length),
      codelet_{static_cast<int>(length), {}, kernels.odd_lines, kernels.odd_lines, kernels.odd_lines},
      description_(fmt::format("{} points by the definition ({})", length, kernels.name)) {
  std::vector<Complex> roots(length);
  for (Index k = 0; k < length; ++k) roots[k] = static_cast<Complex>(unit_root(-k, length));
  const Index half = length / 2;
  const Index lanes = kernels.lanes;
  table_ = AlignedArray<Complex>(2 * half * round_up(half, lanes));
  Complex* entry = table_.data();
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

template <class Real>
void ShortLine<Real>::run(const Batch& lines, const Work& work) const {
  KernelCall call = *bind(lines, work);
  if (work.beyond_cache) {
    const Index ahead =
        std::min(lines.count - 1, divide_up(tuning::prefetched_bytes, this->length() * sizeof(Complex)));
    call.lines.next_input = static_cast<const Complex*>(lines.input) + ahead * lines.input_stride;
    call.lines.next_output = static_cast<const Complex*>(lines.output) + ahead * lines.output_stride;
  }
  call(lines.input, lines.output);
}

template class ShortLine<float>;
template class ShortLine<double>;

}  // namespace argand::fft::cpu
