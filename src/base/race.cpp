#include "base/race.hpp"

#include <algorithm>
#include <chrono>

#include "base/integer.hpp"

namespace argand {
namespace {

constexpr int min_rounds = 3;
/// Short turns follow the drift closely; long ones hide the clock and the wait for a GPU.
constexpr double turns_wanted = 15;

double time_turn(const Runner& runner, Index jobs) {
  const auto start = std::chrono::steady_clock::now();
  for (Index job = 0; job < jobs; ++job) runner.start();
  runner.finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// How many jobs fill a turn.
Index jobs_in_turn(const Runner& runner, double turn_seconds) {
  time_turn(runner, 1);
  Index jobs = 1;
  while (time_turn(runner, jobs) < turn_seconds / 2) jobs *= 2;
  return jobs;
}

struct Lane {
  Index jobs;
  std::vector<double> times{};
};

}  // namespace

std::vector<double> race(std::span<const Runner> runners, double seconds) {
  std::vector<Lane> lanes;
  for (const Runner& runner : runners) lanes.push_back({jobs_in_turn(runner, seconds / turns_wanted)});
  double time_left = seconds * static_cast<double>(runners.size());
  for (int round = 0; round < min_rounds || time_left > 0; ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      const double time = time_turn(runners[i], lanes[i].jobs);
      lanes[i].times.push_back(time / static_cast<double>(lanes[i].jobs));
      time_left -= time;
    }
  }
  std::vector<double> medians;
  for (Lane& lane : lanes) {
    std::ranges::sort(lane.times);
    medians.push_back(lane.times[lane.times.size() / 2]);
  }
  return medians;
}

}  // namespace argand
