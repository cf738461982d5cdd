// The two sums of products that convolution spends its time in, with the widest vectors that the processor
// has.
#pragma once

#include <complex>
#include <span>

#include "base/integer.hpp"

namespace argand::signal::cpu {

template <class Real>
struct Tap {
  Real weight;
  /// In elements, from a result's own place.
  Index offset;
};

/// result[i] = addend[i] + Σ tap.weight · samples[i + tap.offset], for i below `count`. `addend` may be null.
template <class Real>
void apply_taps(std::span<const Tap<Real>> taps, const Real* samples, const Real* addend, Real* result,
                Index count);

inline constexpr Index packet_bins = 16;

/// Neighbouring bins of a spectrum, in the form that multiplies without shuffles.
template <class Real>
struct alignas(64) Packet {
  Real real[packet_bins];
  Real imaginary[packet_bins];
};

/// The spectra of a response's partitions, and of as many of the latest blocks of a signal. Both are
/// (packets, partitions), so that the work on a few bins reads memory in order.
template <class Real>
struct PartitionedSpectra {
  const Packet<Real>* response;
  /// A ring: the block that is p blocks old lies at (newest + p) mod partitions.
  Packet<Real>* signal;
  Index partitions;
  Index newest;
};

/// For the packets from `first` to `end`: stores those of `latest` in the ring, and writes
/// sums = Σ response[p] · signal[p blocks old].
template <class Real>
void sum_partitions(const PartitionedSpectra<Real>& spectra, const std::complex<Real>* latest,
                    std::complex<Real>* sums, Index first, Index end);

}  // namespace argand::signal::cpu
