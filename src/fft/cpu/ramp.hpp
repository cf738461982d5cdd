// Pointwise sweeps over a line, cut into blocks that threads can share.
#pragma once

#include "base/memory.hpp"
#include "base/thread_pool.hpp"
#include "fft/cpu/kernels.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

/// Long enough to hide a call, and short enough that a block's table stays in the first-level cache. It is
/// the same for any number of threads, because the ends of blocks round differently.
inline constexpr Index sweep_block = 2048;

template <class Body>
[[gnu::noinline]] void for_each_of_many_blocks(Index total, int threads, Body body) {
  parallel_for(divide_up(total, sweep_block), threads, [&](Index block, int) {
    body(block * sweep_block, std::min(sweep_block, total - block * sweep_block));
  });
}

/// Calls `body(first, count)` for the blocks of [0, total).
template <class Body>
ARGAND_INLINE void for_each_block(Index total, int threads, const Body& body) {
  if (total <= sweep_block) return body(Index{0}, total);
  for_each_of_many_blocks(total, threads, body);
}

/// The factors w^(first + k·step) for k < count, where w is the root of unity of some order. A long ramp
/// keeps one block, and a factor for each of the others.
template <class Real>
class Ramp {
 public:
  Ramp() = default;
  Ramp(Index order, Index first, Index step, Index count)
      : count_(count), fine_((count <= longest_in_full ? count : sweep_block) + 1) {
    const Roots<Real> roots(order);
    for (Index k = 0; k + 1 < fine_.size(); ++k) fine_[k] = roots[first + k * step];
    fine_[fine_.size() - 1] = 0;
    if (count <= longest_in_full) return;
    for (Index k = 0; k < count; k += sweep_block) coarse_.push_back(roots[k * step]);
  }

  /// Calls `body(first, count, factors)` for each block.
  template <class Body>
  ARGAND_INLINE void sweep(int threads, bool conjugate, const Body& body) const {
    if (count_ <= sweep_block) return body(Index{0}, count_, Factors<Real>{fine_.data(), nullptr, conjugate});
    for_each_of_many_blocks(count_, threads, [this, conjugate, body](Index first, Index count) {
      body(first, count,
           coarse_.empty() ? Factors<Real>{fine_.data() + first, nullptr, conjugate}
                           : Factors<Real>{fine_.data(), &coarse_[first / sweep_block], conjugate});
    });
  }

 private:
  /// Past this, reading a table costs more than a second multiplication.
  static constexpr Index longest_in_full = 4 * sweep_block;

  Index count_ = 0;
  AlignedArray<std::complex<Real>> fine_;
  std::vector<std::complex<Real>> coarse_;
};

}  // namespace argand::fft::cpu
