// A signal beyond its ends.
#pragma once

#include "argand/signal.hpp"
#include "base/integer.hpp"

namespace argand::signal {

/// Throws `Error` for a value that has no name.
void check_edge(Edge edge);

/// `count` points of a target from `target` on are the signal's from `source` on, `step` (1, 0 or −1) apart.
struct Run {
  /// The part of the signal that it reads.
  [[nodiscard]] Index lowest() const { return step < 0 ? source - count + 1 : source; }
  [[nodiscard]] Index span() const { return step == 0 ? 1 : count; }

  Index target;
  Index count;
  Index source;
  Index step;
};

/// The points `start` to `start + count` of an axis of `length`. Zeros have no run.
std::vector<Run> runs_of(Index start, Index count, Index length, Edge edge);

}  // namespace argand::signal
