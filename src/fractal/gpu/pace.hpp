#pragma once

#include <algorithm>
#include <chrono>

#include "base/integer.hpp"

namespace argand::fractal::gpu {

/// How much of a tile's work is queued before the next look at it. A tile is at its slowest when all its
/// samples live, so each starts with a short launch, and later ones grow only as far as the last one's time
/// allows.
struct Pace {
  using Seconds = std::chrono::duration<double>;

  /// A fifth of the shortest watchdog, which is Panfrost's. A look stalls the GPU, so looks are as far apart.
  static constexpr Seconds longest_launch{0.1};
  /// For all the samples of a tile, this is about 10^8 operations.
  static constexpr Index first_share = 16;

  /// A driver that runs on the CPU has no watchdog.
  Pace(Index most, bool is_software)
      : most_steps(most),
        steps(is_software ? most : divide_up(most, first_share)),
        is_watched(!is_software) {}

  /// With the time that the last `launches` and their look took.
  void adjust(Seconds taken) {
    if (steps == most_steps && taken < longest_launch) launches *= 2;
    if (!is_watched || launches > 1) return;
    const double allowed = static_cast<double>(steps) * (longest_launch / std::max(taken, Seconds(1e-6)));
    steps = static_cast<Index>(std::clamp(allowed, 1.0, static_cast<double>(most_steps)));
  }

  Index most_steps;
  /// Of each launch.
  Index steps;
  Index launches = 1;
  bool is_watched;
};

}  // namespace argand::fractal::gpu
