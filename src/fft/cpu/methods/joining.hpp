// What the two methods for lines of split packets share: the tables of a pass, and the costs of radices.
#pragma once

#include "fft/cpu/line_kernels.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

/// The line kernels as planning sees them, in either precision. Costs are cycles for each vector, and
/// infinite where there is no kernel.
class JoiningCosts {
 public:
  explicit JoiningCosts(const Planner& planner);

  /// Whether `length` is whole packets, and has no prime factor that lacks a kernel.
  [[nodiscard]] bool suits(Index length) const;
  [[nodiscard]] double vectors(Index length) const;
  [[nodiscard]] double entering(int radix, Index length) const;
  /// Of a pass that joins transforms of `span` points, within the first-level cache.
  [[nodiscard]] double joining(int radix, Index span, bool factored) const;

 private:
  const Caches& caches_;
  Index complex_bytes_;
  int lanes_ = 0;
  const PassCosts* costs_ = nullptr;
  /// A bit for each radix that has a kernel, by whether it is factored.
  unsigned radices_[2]{};
};

/// Writes `root(number)` for the numbers of one packet.
template <class Real, class Root>
void fill_packet(const LineKernels<Real>& kernels, std::complex<Real>* packet, const Root& root) {
  auto* parts = reinterpret_cast<Real*>(packet);
  for (int lane = 0; lane < kernels.lanes; ++lane) {
    const std::complex<Real> value = root(kernels.number_in[lane]);
    parts[lane] = value.real();
    parts[kernels.lanes + lane] = value.imag();
  }
}

/// One joining pass with its tables.
template <class Real>
class Joining {
 public:
  using Complex = std::complex<Real>;

  /// It joins `radix` transforms of `span` points. `roots` are those of `order`, a multiple of the result.
  /// Unless `run` is 0, it is factored into runs of so many packets.
  Joining(const LineKernels<Real>& kernels, const Roots<Real>& roots, Index order, int radix, Index span,
          Index run);

  [[nodiscard]] int radix() const { return radix_; }
  [[nodiscard]] Index span() const { return span_; }
  [[nodiscard]] Index length() const { return span_ * radix_; }
  [[nodiscard]] bool is_factored() const { return coarse_.size() > 0; }
  [[nodiscard]] JoiningKernel kernel(bool closes) const {
    return kernels_->joining[is_factored()][closes][radix_];
  }

  /// The butterflies of `count` bins from `first` on, in so many consecutive transforms. Both are whole runs
  /// if it is factored, and else whole packets.
  [[nodiscard]] JoiningPass of_bins(Index first, Index count, Index transforms) const;

  /// The same in one factored transform, and again every `step` bins.
  [[nodiscard]] JoiningPass of_bins_every(Index step, Index first, Index count) const;

 private:
  const LineKernels<Real>* kernels_;
  int radix_;
  Index span_;
  /// In bins.
  Index run_;
  AlignedArray<Complex> fine_;
  AlignedArray<Complex> coarse_;
};

/// The length of the runs into which a factored pass cuts so many packets.
Index run_within(Index packets);

/// Split packets of w^k for k below `length`, where w is the root of that length. They delay a line by one
/// point.
template <class Real>
AlignedArray<std::complex<Real>> delay_packets(const LineKernels<Real>& kernels, Index length);

}  // namespace argand::fft::cpu
