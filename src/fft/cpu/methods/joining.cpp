#include "fft/cpu/methods/joining.hpp"

#include <limits>

#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

constexpr double no_kernel = std::numeric_limits<double>::infinity();

/// A factored pass multiplies twice.
constexpr double factoring_cost = 1.2;

/// What the spills of a butterfly with more legs than there are registers for cost beyond their time alone,
/// where they share the cache with a whole line.
constexpr double spilling_cost = 0.35;

/// Cycles to start the butterflies of one transform.
constexpr double block_cost = 5;

/// Longer runs make the coarse table shorter, but the fine one must stay in the first-level cache.
constexpr Index longest_run = 7;

}  // namespace

JoiningCosts::JoiningCosts(const Planner& planner)
    : caches_(planner.profile().caches), complex_bytes_(planner.complex_bytes()) {
  const auto read = [&](const auto& sets) {
    if (sets.lines() == nullptr) return;
    lanes_ = sets.lines()->lanes;
    costs_ = &planner.profile().costs(Layout::line, lanes_ * complex_bytes_ / 2);
    for (int factored = 0; factored < 2; ++factored) {
      for (int radix = 2; radix <= max_butterfly_radix; ++radix)
        radices_[factored] |= sets.lines()->joining[factored][0][radix] != nullptr ? 1U << radix : 0;
    }
  };
  std::visit(read, planner.any_kernels());
}

bool JoiningCosts::suits(Index length) const {
  return lanes_ > 0 && length % std::max(lanes_, 8) == 0 && is_smooth(length, max_butterfly_radix);
}

double JoiningCosts::vectors(Index length) const { return 2.0 * static_cast<double>(length) / lanes_; }

double JoiningCosts::entering(int radix, Index length) const {
  const Index columns = length / radix;
  if (radix < lanes_ || length % radix != 0 || columns < std::max(lanes_ / 2, 2)) return no_kernel;
  const double overlap = static_cast<double>(round_up(columns, lanes_ / 2)) / static_cast<double>(columns);
  return costs_->transposing[radix] * overlap + interleaving_cost;
}

double JoiningCosts::joining(int radix, Index span, bool factored) const {
  if ((radices_[factored] >> radix & 1) == 0) return no_kernel;
  return costs_->twiddled[radix] + (radix > 8 && lanes_ * complex_bytes_ < 128 ? spilling_cost : 0) +
         (factored ? factoring_cost : 0) + caches_.crowding_cost(radix, span * complex_bytes_) +
         block_cost / vectors(radix * span);
}

template <class Real>
Joining<Real>::Joining(const LineKernels<Real>& kernels, const Roots<Real>& roots, Index order, int radix,
                       Index span, Index run)
    : kernels_(&kernels),
      radix_(radix),
      span_(span),
      run_(run > 0 ? run * kernels.lanes : span),
      fine_(run_ * (radix - 1)),
      coarse_(run > 0 ? span / run_ * (radix - 1) : 0) {
  const Index unit = order / length();
  Complex* packet = fine_.data();
  for (Index k = 0; k < run_; k += kernels.lanes) {
    for (int r = 1; r < radix; ++r, packet += kernels.lanes)
      fill_packet(kernels, packet, [&](int number) { return roots[(k + number) * r * unit]; });
  }
  Complex* factor = coarse_.data();
  for (Index k = 0; run > 0 && k < span; k += run_) {
    for (int r = 1; r < radix; ++r) *factor++ = roots[k * r * unit];
  }
}

template <class Real>
JoiningPass Joining<Real>::of_bins(Index first, Index count, Index transforms) const {
  constexpr Index bytes = sizeof(Complex);
  const bool factored = is_factored();
  return {.leg = span_ * bytes,
          .blocks = transforms,
          .block_distance = length() * bytes,
          .run = (factored ? run_ : count) / kernels_->lanes,
          .twiddles = fine_.data() + (factored ? 0 : first * (radix_ - 1)),
          .runs = factored ? count / run_ : 1,
          .coarse = factored ? coarse_.data() + first / run_ * (radix_ - 1) : nullptr,
          .coarse_distance = 0};
}

template <class Real>
JoiningPass Joining<Real>::of_bins_every(Index step, Index first, Index count) const {
  JoiningPass pass = of_bins(first, count, span_ / step);
  pass.block_distance = step * Index{sizeof(Complex)};
  pass.coarse_distance = step / run_ * (radix_ - 1) * Index{sizeof(Complex)};
  return pass;
}

Index run_within(Index packets) {
  Index run = longest_run;
  while (packets % run != 0) --run;
  return run;
}

template <class Real>
AlignedArray<std::complex<Real>> delay_packets(const LineKernels<Real>& kernels, Index length) {
  const Roots<Real> roots(length);
  AlignedArray<std::complex<Real>> packets(length);
  for (Index k = 0; k < length; k += kernels.lanes)
    fill_packet(kernels, packets.data() + k, [&](int number) { return roots[k + number]; });
  return packets;
}

template class Joining<float>;
template class Joining<double>;
template AlignedArray<std::complex<float>> delay_packets(const LineKernels<float>&, Index);
template AlignedArray<std::complex<double>> delay_packets(const LineKernels<double>&, Index);

}  // namespace argand::fft::cpu
