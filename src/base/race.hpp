// Times several ways of doing one job. They take turns, so that a machine whose speed drifts treats all
// alike.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace argand {

struct Runner {
  /// Does the job once, or queues it.
  std::function<void()> start;
  /// Waits for all that was queued.
  std::function<void()> finish = [] {};
};

/// For each runner, the median seconds of one job. After a warm-up they run for about `seconds` each, but
/// at least three times.
std::vector<double> race(std::span<const Runner> runners, double seconds);

}  // namespace argand
