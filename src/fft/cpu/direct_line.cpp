#include "fft/cpu/direct_line.hpp"

#include <fmt/core.h>

#include "base/thread_pool.hpp"
#include "fft/cpu/tuning.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// For each packet of j < count and each k > 0, the roots w^(jk) of the packet's first `kept` lanes.
template <class Real>
AlignedArray<std::complex<Real>> packet_roots(const Roots<Real>& roots, int radix, Index count, int lanes,
                                              int kept) {
  AlignedArray<std::complex<Real>> table(divide_up(count, lanes) * kept * (radix - 1));
  std::complex<Real>* entry = table.data();
  for (Index next = 0; next < count; next += lanes) {
    const Index first = std::min(next, count - lanes);
    for (int k = 1; k < radix; ++k) {
      for (Index j = first; j < first + kept; ++j) *entry++ = roots[j * k];
    }
  }
  return table;
}

}  // namespace

template <class Real>
AlignedArray<std::complex<Real>> transposing_twiddles(int radix, Index length, int lanes) {
  return packet_roots(Roots<Real>(radix * length), radix, length, lanes, lanes);
}

template <class Real>
DirectLine<Real>::DirectLine(const Kernels<Real>& kernels, int first_radix, const Radices& rest)
    : DirectLine(kernels, first_radix, Columns<Real>(kernels, rest)) {}

template <class Real>
DirectLine<Real>::DirectLine(const Kernels<Real>& kernels, int first_radix, Columns<Real> columns)
    : ComplexLine<Real>(first_radix * columns.length()),
      kernels_(kernels),
      radix_(first_radix),
      stride_(round_up(first_radix, kernels.lanes)),
      realigns_(Work::scratch_for<Complex>(this->length()) <= tuning::realigned_bytes),
      columns_(std::move(columns)) {
  const Index rows = columns_.length();
  auto& [forward, inverse] = tables_;
  if (Work::scratch_for<Complex>(this->length()) <= tuning::full_twiddle_bytes) {
    forward.twiddles = transposing_twiddles<Real>(radix_, rows, kernels.lanes);
  } else {
    const Roots<Real> roots(this->length());
    forward.twiddles = packet_roots(roots, radix_, kernels.lanes, kernels.lanes, kernels.lanes);
    forward.coarse = packet_roots(roots, radix_, rows, kernels.lanes, 1);
    inverse.coarse = conjugated(forward.coarse);
  }
  inverse.twiddles = conjugated(forward.twiddles);
  inverse.order = forward.order = columns_.positions();
  std::reverse(inverse.order.begin() + 1, inverse.order.end());
}

template <class Real>
Index DirectLine<Real>::scratch_bytes(Direction /*direction*/, bool in_place, int /*threads*/) const {
  return in_place || realigns_ || stride_ != radix_ ? Work::scratch_for<Complex>(stride_ * columns_.length())
                                                    : 0;
}

template <class Real>
void DirectLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const bool misaligned =
      (reinterpret_cast<std::uintptr_t>(output) & (kernels_.lanes * sizeof(Complex) - 1)) != 0;
  const bool detour = input == output || stride_ != radix_ || (realigns_ && misaligned);
  Complex* rows = detour ? reinterpret_cast<Complex*>(work.scratch) : output;
  const Tables& tables = tables_[work.inverse() ? 1 : 0];
  const TransposingPass<Real> whole{.input = input,
                                    .length = columns_.length(),
                                    .output = rows,
                                    .order = tables.order.data(),
                                    .begin = 0,
                                    .end = columns_.length(),
                                    .inverse = work.inverse(),
                                    .twiddles = tables.twiddles.data(),
                                    .coarse = tables.coarse.data(),
                                    .next_input = static_cast<const Complex*>(work.next_input),
                                    .next_output = static_cast<const Complex*>(work.next_output)};
  if (work.threads == 1 || whole.coarse == nullptr) {
    kernels_.transposing_pass[radix_](whole);
  } else {
    const Index tasks = tuning::tasks_per_thread * work.threads;
    const Panels shares{whole.length, round_up(divide_up(whole.length, tasks), kernels_.lanes),
                        kernels_.lanes};
    parallel_for(shares.count(), work.threads, [&](Index share, int) {
      TransposingPass<Real> part = whole;
      part.begin = share * shares.width;
      part.end = part.begin + shares.width_of(share);
      part.coarse += part.begin / kernels_.lanes * (radix_ - 1);
      kernels_.transposing_pass[radix_](part);
    });
  }
  columns_.run_on_ordered({rows, stride_, stride_}, {output, radix_, radix_}, static_cast<Real>(work.scale),
                          work.threads);
}

template <class Real>
std::string DirectLine<Real>::describe() const {
  return fmt::format("radices {}*{} ({})", radix_, columns_.describe_radices(), kernels_.name);
}

template AlignedArray<std::complex<float>> transposing_twiddles(int, Index, int);
template AlignedArray<std::complex<double>> transposing_twiddles(int, Index, int);
template class DirectLine<float>;
template class DirectLine<double>;

}  // namespace argand::fft::cpu
