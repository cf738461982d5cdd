// One part of a long response, convolved by uniformly partitioned overlap-save (Stockham 1966, Wefers 2015).
// The signal is cut into blocks, and the part into partitions, both of `size` frames. With transforms of
// twice that,
//
//     result[b] = inverse(Σ response[p] · signal[b − p])
//
// Time passes in *ticks*. A stage of one tick does all that as each block ends. A longer one takes a whole
// block's time over it: the transform in the first tick, the inverse in the last, and the sums in between. So
// its part must start two blocks into the response.
//
// Frame t lies at t mod 2·size in the signal's buffer, and so does its result. That needs no copies, and only
// puts the taps of every second partition into the second half.
#pragma once

#include "signal/cpu/loops.hpp"
#include "signal/realtime/channels.hpp"

namespace argand::signal {

inline constexpr Index tick_frames = 64;

struct StageLayout {
  [[nodiscard]] Index ticks() const { return size / tick_frames; }
  [[nodiscard]] Index first_tap() const { return ticks() == 1 ? size : 2 * size; }
  [[nodiscard]] Index packets() const { return divide_up(size + 1, cpu::packet_bins); }

  Index size;
  Index partitions;
};

/// The stages for all but the first `tick_frames` of so many taps, the shortest first.
std::vector<StageLayout> stage_layouts(Index taps);

/// What a stage holds for one response: the spectra of its partitions, and its results on their way.
template <class Real>
struct StageResponse {
  StageResponse(const StageLayout& layout, const View<const Real>& response, Index channels);
  void clear();

  /// (channels or 1, packets, partitions).
  AlignedArray<cpu::Packet<Real>> partitions;
  Index channel_stride;
  /// (channels, bins) and (channels, 2·size).
  AlignedArray<std::complex<Real>> sums;
  AlignedArray<Real> results;
};

/// What it holds of the signal, which serves every response.
template <class Real>
class Stage {
 public:
  Stage(const StageLayout& layout, Index channels);
  void clear();

  /// Takes a channel's frames of tick number `tick`, which has just ended.
  void take(Index tick, Index channel, const Real* frames);

  /// After that, does the tick's share of the work, and adds the results for the next tick to `next`.
  void work(Index tick, Index channel, StageResponse<Real>& response, Real* next);

 private:
  [[nodiscard]] Index bins() const { return layout_.packets() * cpu::packet_bins; }

  StageLayout layout_;
  fft::Plan<Real> plan_;
  /// (channels, 2·size), its last transform as (channels, bins), and the earlier ones.
  AlignedArray<Real> frames_;
  AlignedArray<std::complex<Real>> latest_;
  AlignedArray<cpu::Packet<Real>> spectra_;
};

}  // namespace argand::signal
