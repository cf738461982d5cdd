// What planning knows about a processor. A method derives its own thresholds from these facts.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "base/integer.hpp"
#include "fft/butterfly.hpp"

namespace argand::fft::cpu {

/// The caches as one core sees them.
struct Caches {
  /// The width of a panel of columns. Short panels fill half the first-level cache. Tall ones keep four cache
  /// lines a row, since narrower rows waste most of each visit to a page.
  [[nodiscard]] Index panel_bytes(Index rows) const {
    return std::max<Index>(static_cast<Index>(std::bit_floor<std::uint64_t>(first_level_bytes / 2 / rows)),
                           256);
  }

  Index first_level_bytes;
  Index second_level_bytes;
  /// From here an array is taken to come from memory, so prefetching gains more than it costs.
  Index last_level_bytes;
  /// From here an array that is written and then read again is better streamed past the caches.
  Index stream_bytes;
  /// Rows a multiple of this apart share so few cache sets that prefetched ones would push each other out. It
  /// is a power of two.
  Index aliasing_bytes;
};

/// Cycles for each vector that a pass moves within the first-level cache. `argand_bench_passes` prints the
/// three tables.
struct PassCosts {
  using ByRadix = std::array<double, max_butterfly_radix + 1>;

  ByRadix opening;
  ByRadix twiddled;
  ByRadix transposing;
  /// A twiddled pass of a larger radix costs `loop_base + loop_slope·radix`.
  double loop_base;
  double loop_slope;
  /// Restoring the callers' layout after the last pass.
  double joining;
};

struct Profile {
  Caches caches;

  // By the kernels' inner layout. `roomy` is interleaved, with 32 vector registers.
  PassCosts interleaved;
  PassCosts split;
  PassCosts roomy;

  /// Cycles for each vector: what gathering adds to an opening pass, and the whole of a twiddled transpose.
  double gathering;
  double twiddled_transpose;

  /// Cycles to set up a pass and call it.
  double call;
};

/// It suits cores with 32 KiB of first-level cache and 512 KiB to 2 MiB of second-level cache.
extern const Profile general_profile;

}  // namespace argand::fft::cpu
