// A circular convolution with one fixed sequence, the taps: a transform, a product with the taps' spectrum,
// and the inverse transform. Rader's and Bluestein's methods go through one.
#pragma once

#include <memory>

#include "fft/cpu/ramp.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

template <class Real>
class CircularFilter {
 public:
  using Complex = std::complex<Real>;

  /// `taps` has the line's length.
  CircularFilter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> line,
                 AlignedArray<Complex> taps);

  /// Filters `values` in place, multiplies each by `scale` and adds `offset`. Returns the sum of the values
  /// before. If `mirrored`, it takes the taps in the order 0, n-1, ..., 1.
  Complex run(Complex* values, Complex offset, Real scale, Work work, bool mirrored = false) const;

  [[nodiscard]] Index scratch_bytes(int threads) const;
  [[nodiscard]] const ComplexLine<Real>& line() const { return *line_; }

 private:
  const Kernels<Real>& kernels_;
  std::unique_ptr<ComplexLine<Real>> line_;
  AlignedArray<Complex> response_;
};

template <class Real>
CircularFilter<Real>::CircularFilter(const Kernels<Real>& kernels, std::unique_ptr<ComplexLine<Real>> line,
                                     AlignedArray<Complex> taps)
    : kernels_(kernels), line_(std::move(line)), response_(taps.size()) {
  AlignedArray<std::byte> scratch(line_->scratch_bytes(Direction::forward, false, 1));
  line_->transform(taps.data(), response_.data(), {Direction::forward, 1, scratch.data()});
  // A rounded reciprocal would err the same way in every entry.
  const auto length = static_cast<double>(taps.size());
  auto* parts = reinterpret_cast<Real*>(response_.data());
  for (Index i = 0; i < 2 * taps.size(); ++i) parts[i] = static_cast<Real>(parts[i] / length);
}

template <class Real>
Index CircularFilter<Real>::scratch_bytes(int threads) const {
  return Work::scratch_for<Complex>(line_->length()) +
         line_->scratch_bytes(Direction::forward, false, threads);
}

template <class Real>
auto CircularFilter<Real>::run(Complex* values, Complex offset, Real scale, Work work, bool mirrored) const
    -> Complex {
  Complex* spectrum = work.take<Complex>(line_->length());
  line_->transform(values, spectrum,
                   {mirrored ? Direction::inverse : Direction::forward, 1, work.scratch, work.threads});
  const Complex sum = spectrum[0];
  for_each_block(line_->length(), work.threads, [&](Index first, Index count) {
    kernels_.multiply(spectrum + first, {1, 1}, response_.data() + first, {scale, scale}, spectrum + first,
                      count);
  });
  spectrum[0] += offset;
  line_->transform(spectrum, values,
                   {mirrored ? Direction::forward : Direction::inverse, 1, work.scratch, work.threads});
  return sum;
}

}  // namespace argand::fft::cpu
