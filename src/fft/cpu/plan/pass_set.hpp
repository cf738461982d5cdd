// One table of passes as planning sees it, in either precision: its vectors, what its passes cost in cycles,
// and the cheapest radices for a length.
#pragma once

#include <span>
#include <unordered_map>

#include "fft/cpu/plan/profile.hpp"
#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

class PassSet {
 public:
  /// Passes whose radices multiply to a length, and their cost for each vector. It is infinite if there are
  /// none.
  struct Series {
    double cost;
    int count;
    int first_radix;
  };

  /// `widest_lanes` are those of the processor's widest interleaved kernels.
  template <class Real>
  PassSet(const Passes<Real>& passes, int widest_lanes, const Profile& profile)
      : passes_(&passes),
        codelets_(passes.codelets),
        lanes_(passes.lanes),
        is_split_(passes.is_split),
        only_gathers_(passes.middle[0] == nullptr),
        is_narrow_(passes.lanes < widest_lanes),
        per_packet_(passes.is_split ? 2 : 1),
        costs_(&profile.costs(passes.is_split ? Layout::split : Layout::interleaved, passes.vector_bytes)) {
    for (int radix = 2; radix <= max_butterfly_radix; ++radix)
      transposing_radices_ |= passes.transposing[radix] != nullptr ? 1U << radix : 0;
  }

  /// `Real` is the type that it was made with.
  template <class Real>
  [[nodiscard]] const Passes<Real>& passes() const {
    return *static_cast<const Passes<Real>*>(passes_);
  }
  [[nodiscard]] std::span<const Codelet> codelets() const { return codelets_; }
  [[nodiscard]] int lanes() const { return lanes_; }
  [[nodiscard]] bool is_split() const { return is_split_; }

  /// Narrow kernels win only where wide ones waste most of their lanes, which a long line never does.
  [[nodiscard]] bool is_too_narrow_for(Index length) const { return is_narrow_ && length > 2048; }

  /// The vectors that hold so many complex numbers. The costs below are for each of those.
  [[nodiscard]] double vectors(Index count) const {
    return static_cast<double>(divide_up(count, lanes_)) * per_packet_;
  }

  [[nodiscard]] double opening(int radix) const;
  [[nodiscard]] double twiddled(int radix) const;
  [[nodiscard]] bool can_transpose(int radix) const { return (transposing_radices_ >> radix & 1) != 0; }
  [[nodiscard]] double transposing(int radix) const { return costs_->transposing[radix]; }

  /// An opening pass and twiddled ones, for a length with no prime factor above `max_loop_radix`.
  Series cheapest_series(Index length);
  Radices cheapest_radices(Index length);

 private:
  Series twiddled_series(Index length);

  const void* passes_;
  std::span<const Codelet> codelets_;
  int lanes_;
  bool is_split_;
  bool only_gathers_;
  bool is_narrow_;
  unsigned transposing_radices_ = 0;
  double per_packet_;
  const PassCosts* costs_;
  std::unordered_map<Index, Series> known_;
};

}  // namespace argand::fft::cpu
