#include "fft/cpu/methods/real_line.hpp"

#include <fmt/core.h>

#include "fft/cpu/plan/planner.hpp"

namespace argand::fft::cpu {
namespace {

/// Longer lines would spend more on the table than they gain.
constexpr Index longest_untangled = 1 << 15;

/// Cycles for each vector: the steps around the complex line, and what they save if they get split packets.
constexpr double combining_cost = 5;
constexpr double untangling_gain = 2.5;

/// The radices of a split line that makes the forward transform quickest, or none.
Radices untangled_radices(Planner& planner, const Request& inner) {
  SplitSeries best{
      planner.choose(inner).cost + untangling_gain * planner.pass_sets().front().vectors(inner.length), {}};
  for (const int radix : {16, 8}) {
    SplitSeries series = cheapest_split_series(planner, inner.length, radix);
    if (series.cost < best.cost) best = std::move(series);
  }
  return best.radices;
}

/// The table of `LineKernels::untangle`.
template <class Real>
AlignedArray<std::complex<Real>> untangling_factors(const LineKernels<Real>& kernels, Index length) {
  const Roots<Real> roots(length);
  AlignedArray<std::complex<Real>> factors(round_up(length / 4, kernels.lanes));
  for (Index k = 0; k < factors.size(); k += kernels.lanes) {
    fill_packet(kernels, factors.data() + k, [&](int number) {
      const auto root = roots.wide(k + number);
      return rounded<Real>(decltype(root)(root.real() / 2, root.real() / (1 - root.imag())));
    });
  }
  return factors;
}

void offer_real_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (request.kind != Kind::real) return;
  const Request inner = inner_of_real(request, request.length);
  candidates.push_back({planner.choose(inner).cost +
                        combining_cost * planner.pass_sets().front().vectors(inner.length) + 2 * call_cost});
}

template <class Real>
Transforms build_real_line(Planner& planner, const Request& request, const Candidate& /*candidate*/) {
  return {std::make_unique<RealLine<Real>>(planner, request, request.length)};
}

}  // namespace

extern const Method real_line_method{Scope::line, offer_real_line, build_real_line<float>,
                                     build_real_line<double>};

template <class Real>
RealLine<Real>::RealLine(Planner& planner, const Request& request, Index length)
    : LineTransform({length, sizeof(Real)}, {length / 2 + 1, sizeof(Complex)}),
      kernels_(planner.kernels<Real>().widest()),
      length_(length),
      line_kernels_(planner.kernels<Real>().lines()) {
  const Request inner = inner_of_real(request, length);
  if (length % 2 != 0 && request.kind != Kind::real) {
    Request real = inner;
    real.kind = Kind::real;
    if (const Candidate best = planner.choose(real);
        best.cost != unrivalled && best.method != &real_line_method) {
      whole_ = planner.build(real, best).lines;
      return;
    }
  }
  const Radices radices =
      length % 16 == 0 && length <= longest_untangled ? untangled_radices(planner, inner) : Radices();
  if (radices.empty()) {
    inner_ = planner.complex_line<Real>(inner);
  } else {
    auto split = std::make_unique<SplitLine<Real>>(*line_kernels_, planner.profile().caches, radices);
    split_ = split.get();
    inner_ = std::move(split);
    untangling_ = untangling_factors(*line_kernels_, length);
  }
  if (length % 2 != 0) return;
  twiddles_ = Ramp<Real>(4 * length, length + 4, 4, length / 4);
  const Caches& caches = planner.profile().caches;
  const Index bytes = length * Index{sizeof(Real)};
  if (request.is_batched && 2 * bytes <= caches.first_level_bytes) group_ = caches.lines_in_group(bytes);
}

template <class Real>
ARGAND_INLINE void RealLine<Real>::combine(const Complex* input, Complex* output, bool inverse, Real scale,
                                           int threads) const {
  const Index last = length_ / 2 - 1;
  twiddles_.sweep(threads, inverse, [=, this](Index first, Index count, Factors<Real> factors) {
    kernels_.combine_mirrored(input + 1 + first, input + last - first, output + 1 + first,
                              output + last - first, count, factors, scale);
  });
}

template <class Real>
ARGAND_INLINE void RealLine<Real>::finish_forward(const Complex* pairs, Complex* spectrum,
                                                  const Work& work) const {
  const auto scale = static_cast<Real>(work.scale);
  const Complex sums = pairs[0];  // Of the even and of the odd points.
  combine(pairs, spectrum, false, scale / 2, work.threads);
  spectrum[0] = (sums.real() + sums.imag()) * scale;
  spectrum[length_ / 2] = (sums.real() - sums.imag()) * scale;
}

template <class Real>
ARGAND_INLINE void RealLine<Real>::begin_inverse(const Complex* spectrum, Complex* pairs,
                                                 const Work& work) const {
  const auto scale = static_cast<Real>(work.scale);
  const Real first = spectrum[0].real();
  const Real middle = spectrum[length_ / 2].real();
  pairs[0] = {(first + middle) * scale, (first - middle) * scale};
  combine(spectrum, pairs, true, scale, work.threads);
}

template <class Real>
void RealLine<Real>::forward(const Real* signal, Complex* spectrum, const Work& work) const {
  if (length_ % 2 != 0) return forward_odd(signal, spectrum, work);
  const auto* pairs = reinterpret_cast<const Complex*>(signal);
  if (split_ != nullptr) {
    return line_kernels_->untangle(
        split_->transform_to_packets(pairs, spectrum, work.nested(Direction::forward, work.scale)), spectrum,
        length_ / 2, untangling_.data());
  }
  inner_->transform(pairs, spectrum, work.nested(Direction::forward, 1));
  finish_forward(spectrum, spectrum, work);
}

template <class Real>
void RealLine<Real>::inverse(const Complex* spectrum, Real* via, Real* signal, const Work& work) const {
  if (length_ % 2 != 0) return inverse_odd(spectrum, signal, work);
  auto* pairs = reinterpret_cast<Complex*>(via);
  begin_inverse(spectrum, pairs, work);
  inner_->transform(pairs, reinterpret_cast<Complex*>(signal), work.nested(Direction::inverse, 1));
}

template <class Real>
void RealLine<Real>::run(const Batch& lines, const Work& work) const {
  const Index half = length_ / 2;
  const bool pairs_are_apart = (work.inverse() ? lines.output_stride : lines.input_stride) % 2 == 0;
  if (group_ == 0 || !pairs_are_apart || (split_ != nullptr && !work.inverse()))
    return LineTransform::run(lines, work);
  Work rest = work;
  Complex* pairs = rest.take<Complex>(group_ * half);
  if (work.inverse()) {
    return for_each_group<
        Complex,
        Real>(lines, group_, rest, [&](const Complex* spectra, Real* signals, Index count, const Work& own) {
      for (Index line = 0; line < count; ++line)
        begin_inverse(spectra + line * lines.input_stride, pairs + line * half, own);
      inner_->run({pairs, half, signals, lines.output_stride / 2, count}, own.nested(Direction::inverse, 1));
    });
  }
  for_each_group<Real, Complex>(
      lines, group_, rest, [&](const Real* signals, Complex* spectra, Index count, const Work& own) {
        inner_->run({signals, lines.input_stride / 2, pairs, half, count}, own.nested(Direction::forward, 1));
        for (Index line = 0; line < count; ++line)
          finish_forward(pairs + line * half, spectra + line * lines.output_stride, own);
      });
}

template <class Real>
void RealLine<Real>::forward_odd(const Real* signal, Complex* spectrum, Work work) const {
  if (whole_) return whole_->run_line(signal, spectrum, work.nested(Direction::forward, work.scale));
  Complex* widened = work.take<Complex>(length_);
  Complex* all_bins = work.take<Complex>(length_);
  for_each_block(length_, work.threads, [&](Index first, Index count) {
    kernels_.zip({signal + first, 1, static_cast<Real>(work.scale)}, {}, {}, widened + first, count);
  });
  inner_->transform(widened, all_bins, {Direction::forward, 1, work.scratch, work.threads});
  std::copy_n(all_bins, length_ / 2 + 1, spectrum);
  spectrum[0].imag(0);
}

/// The signal is twice the real part of what the bins of positive frequency give alone.
template <class Real>
void RealLine<Real>::inverse_odd(const Complex* spectrum, Real* signal, Work work) const {
  if (whole_) return whole_->run_line(spectrum, signal, work.nested(Direction::inverse, work.scale));
  Complex* all_bins = work.take<Complex>(length_);
  Complex* analytic = work.take<Complex>(length_);
  std::fill_n(std::copy_n(spectrum, length_ / 2 + 1, all_bins), length_ / 2, 0);
  all_bins[0] = all_bins[0].real() / 2;
  inner_->transform(all_bins, analytic, {Direction::inverse, 1, work.scratch, work.threads});
  for_each_block(length_, work.threads, [&](Index first, Index count) {
    kernels_.unzip(analytic + first, {}, {signal + first, 1, static_cast<Real>(2 * work.scale)}, {}, count);
  });
}

template <class Real>
void RealLine<Real>::run_line(const void* input, void* output, const Work& work) const {
  if (!work.inverse()) return forward(static_cast<const Real*>(input), static_cast<Complex*>(output), work);
  inverse(static_cast<const Complex*>(input), static_cast<Real*>(output), static_cast<Real*>(output), work);
}

template <class Real>
Index RealLine<Real>::inner_scratch_bytes(bool in_place, int threads) const {
  if (whole_) return whole_->scratch_bytes(Direction::forward, false, threads);
  if (length_ % 2 == 0) return inner_->scratch_bytes(Direction::forward, in_place, threads);
  return 2 * Work::scratch_for<Complex>(length_) + inner_->scratch_bytes(Direction::forward, false, threads);
}

template <class Real>
Index RealLine<Real>::scratch_bytes(Direction direction, bool /*in_place*/, int threads) const {
  return Work::scratch_for<Complex>(group_ * length_ / 2) +
         inner_scratch_bytes(direction == Direction::inverse, threads);
}

template <class Real>
std::string RealLine<Real>::describe() const {
  if (whole_) return whole_->describe();
  return fmt::format("real through {} complex points, {}", inner_->length(), inner_->describe());
}

template class RealLine<float>;
template class RealLine<double>;

}  // namespace argand::fft::cpu
