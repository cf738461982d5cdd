#include "fft/cpu/methods/cosine_lines.hpp"

#include <fmt/core.h>

#include <numbers>

namespace argand::fft::cpu {
namespace {

using std::numbers::sqrt2;

/// The strand that starts at element `first` of a line and walks by `step`; both are mirrored if `mirrored`.
template <class T>
Strand<T> strand_of(T* line, Index length, bool mirrored, Index first, Index step, double weight) {
  return {line + (mirrored ? length - 1 - first : first), mirrored ? -step : step,
          static_cast<std::remove_const_t<T>>(weight)};
}

/// The even points, then the odd ones backwards and times `odd_sign`. In place it goes through `spare`.
template <class Real>
void fold(const Kernels<Real>& kernels, const Real* line, Real* folded, Index length, Real odd_sign,
          Real* spare, int threads) {
  if (line == folded) line = std::copy_n(line, length, spare) - length;
  for_each_block(length / 2, threads, [&](Index first, Index count) {
    kernels.unzip(reinterpret_cast<const std::complex<Real>*>(line) + first, {}, {folded + first, 1, 1},
                  {folded + length - 1 - first, -1, odd_sign}, count);
  });
  if (length % 2 != 0) folded[length / 2] = line[length - 1];
}

/// The transpose of `fold`.
template <class Real>
void unfold(const Kernels<Real>& kernels, const Real* folded, Real* line, Index length, Real odd_sign,
            int threads) {
  for_each_block(length / 2, threads, [&](Index first, Index count) {
    kernels.zip({folded + first, 1, 1}, {folded + length - 1 - first, -1, odd_sign}, {},
                reinterpret_cast<std::complex<Real>*>(line) + first, count);
  });
  if (length % 2 != 0) line[length - 1] = folded[length / 2];
}

}  // namespace

template <class Real>
MirroredLine<Real>::MirroredLine(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length,
                                 RealLine<Real> period)
    : SquareLine<Real>(length),
      kernels_(kernels),
      sine_(kind == Kind::dst1),
      orthogonal_(norm == Norm::ortho),
      period_(std::move(period)) {}

template <class Real>
Index MirroredLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return 2 * Work::scratch_for<Real>(2 * this->length() + 4) + period_.inner_scratch_bytes(false, threads);
}

template <class Real>
void MirroredLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  const Index length = this->length();
  Work inner{Direction::forward, work.scale, work.scratch, work.threads};
  Real* period = inner.take<Real>(2 * length + 4);
  auto* spectrum = inner.take<std::complex<Real>>(length + 2);
  const auto scale_ends = [&](Real* line, double factor) {
    for (const Index end : {Index{0}, length - 1}) line[end] = static_cast<Real>(line[end] * factor);
  };
  if (sine_) {
    period[0] = period[length + 1] = 0;
    std::copy_n(input, length, period + 1);
    for (Index j = 0; j < length; ++j) period[2 * length + 1 - j] = -input[j];
  } else {
    std::reverse_copy(input + 1, input + length - 1, std::copy_n(input, length, period));
    if (orthogonal_) scale_ends(period, sqrt2);
  }
  period_.forward(period, spectrum, inner);
  for_each_block(length, work.threads, [&](Index first, Index count) {
    if (sine_) kernels_.unzip(spectrum + 1 + first, {}, {}, {output + first, 1, -1}, count);
    if (!sine_) kernels_.unzip(spectrum + first, {}, {output + first, 1, 1}, {}, count);
  });
  if (orthogonal_ && !sine_) scale_ends(output, sqrt2 / 2);
}

template <class Real>
FoldedLine<Real>::FoldedLine(const Kernels<Real>& kernels, Kind kind, Norm norm, Index length,
                             RealLine<Real> real)
    : SquareLine<Real>(length),
      kernels_(kernels),
      sine_(kind == Kind::dst2 || kind == Kind::dst3),
      forward_is_type_two_(kind == Kind::dct2 || kind == Kind::dst2),
      orthogonal_(norm == Norm::ortho),
      real_(std::move(real)),
      twiddles_(4 * length, 1, 1, length / 2) {}

template <class Real>
Index FoldedLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return Work::scratch_for<std::complex<Real>>(this->length() / 2 + 1) +
         real_.inner_scratch_bytes(false, threads);
}

template <class Real>
void FoldedLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  forward_is_type_two_ != work.inverse() ? type_two(input, output, work) : type_three(input, output, work);
}

template <class Real>
void FoldedLine<Real>::type_two(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* spectrum = work.take<std::complex<Real>>(length / 2 + 1);
  fold<Real>(kernels_, input, output, length, sine_ ? -1 : 1, reinterpret_cast<Real*>(spectrum),
             work.threads);
  real_.forward(output, spectrum, work);
  output[sine_ ? length - 1 : 0] = static_cast<Real>(spectrum[0].real() * (orthogonal_ ? sqrt2 : 2));
  twiddles_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + 1 + first, factors, strand_of(output, length, sine_, 1 + first, 1, 2),
                   strand_of(output, length, sine_, length - 1 - first, -1, -2), count);
  });
}

template <class Real>
void FoldedLine<Real>::type_three(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* spectrum = work.take<std::complex<Real>>(length / 2 + 1);
  spectrum[0] = static_cast<Real>(input[sine_ ? length - 1 : 0] * (orthogonal_ ? sqrt2 : 1));
  twiddles_.sweep(work.threads, true, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip(strand_of(input, length, sine_, 1 + first, 1, 1),
                 strand_of(input, length, sine_, length - 1 - first, -1, -1), factors, spectrum + 1 + first,
                 count);
  });
  auto* folded = reinterpret_cast<Real*>(spectrum);
  real_.inverse(spectrum, output, folded, work);
  unfold<Real>(kernels_, folded, output, length, sine_ ? -1 : 1, work.threads);
}

template <class Real>
QuarterShiftedLine<Real>::QuarterShiftedLine(const Kernels<Real>& kernels, Kind kind, Index length,
                                             std::unique_ptr<ComplexLine<Real>> inner)
    : SquareLine<Real>(length),
      kernels_(kernels),
      sine_(kind == Kind::dst4),
      inner_(std::move(inner)),
      before_(length % 2 == 0 ? Ramp<Real>(16 * length, 1, 8, length / 2)
                              : Ramp<Real>(2 * length, 0, 1, length)) {
  if (length % 2 != 0) after_ = Ramp<Real>(8 * length, 1, 2, length);
}

template <class Real>
Index QuarterShiftedLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int threads) const {
  return (this->length() % 2 + 1) * Work::scratch_for<std::complex<Real>>(inner_->length()) +
         inner_->scratch_bytes(Direction::forward, false, threads);
}

template <class Real>
void QuarterShiftedLine<Real>::transform(const Real* input, Real* output, const Work& work) const {
  const Work forward{Direction::forward, work.scale, work.scratch, work.threads};  // It is its own inverse.
  this->length() % 2 == 0 ? transform_even(input, output, forward) : transform_odd(input, output, forward);
}

template <class Real>
void QuarterShiftedLine<Real>::transform_even(const Real* input, Real* output, Work work) const {
  const Index half = this->length() / 2;
  auto* pairs = work.take<std::complex<Real>>(half);
  auto* spare = reinterpret_cast<Real*>(pairs);
  auto* spectrum = reinterpret_cast<std::complex<Real>*>(output);
  fold<Real>(kernels_, input, output, 2 * half, sine_ ? -1 : 1, spare, work.threads);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip({output + first, 1, 1}, {output + half + first, 1, 1}, factors, pairs + first, count);
  });
  inner_->transform(pairs, spectrum, work);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + first, factors, {spare + (sine_ ? half : 0) + first, 1, 2},
                   {spare + (sine_ ? 0 : half) + first, 1, -2}, count);
  });
  unfold<Real>(kernels_, spare, output, 2 * half, 1, work.threads);
}

template <class Real>
void QuarterShiftedLine<Real>::transform_odd(const Real* input, Real* output, Work work) const {
  const Index length = this->length();
  auto* turned = work.take<std::complex<Real>>(length);
  auto* spectrum = work.take<std::complex<Real>>(length);
  fold<Real>(kernels_, input, output, length, sine_ ? 1 : -1, reinterpret_cast<Real*>(spectrum),
             work.threads);
  before_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.zip({output + first, 1, 1}, {}, factors, turned + first, count);
  });
  inner_->transform(turned, spectrum, work);
  after_.sweep(work.threads, false, [&](Index first, Index count, Factors<Real> factors) {
    kernels_.unzip(spectrum + first, factors, strand_of(output, length, sine_, first, 1, 2), {}, count);
  });
}

template <class Real>
std::string QuarterShiftedLine<Real>::describe() const {
  return fmt::format("quarter-shifted through {} complex points, {}", inner_->length(), inner_->describe());
}

template class MirroredLine<float>;
template class MirroredLine<double>;
template class FoldedLine<float>;
template class FoldedLine<double>;
template class QuarterShiftedLine<float>;
template class QuarterShiftedLine<double>;

}  // namespace argand::fft::cpu
