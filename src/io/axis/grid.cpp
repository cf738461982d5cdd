// A recorder aims at one step, and misses it now and then. A simulator chooses each step for the curve at
// that place, and keeps short or long ones for a while.
#include "io/axis/grid.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace argand::io {
namespace {

/// A recorder has this share of its steps within that share of the usual one, and no long run of others.
constexpr double regular_share = 0.7;
constexpr double regular_reach = 0.6;
constexpr Index longest_irregular_run = 5;

/// A gap of more steps is past the reach of prediction.
constexpr double longest_bridge = 8.5;
/// Such gaps lower a tone by their share of the whole, which may be this much.
constexpr double most_missing_share = 0.02;

/// The steps on each side that tell a gap from a simulator's long step.
constexpr Index neighbourhood = 16;

/// A simulator's curve gets this many frames for each of its points, since its short steps hold detail.
constexpr Index oversampling = 2;

std::vector<double> steps_of(std::span<const double> times) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) steps.push_back(times[i] - times[i - 1]);
  return steps;
}

bool is_recorded(const std::vector<double>& steps, double usual) {
  double regular = 0;
  Index run = 0;
  for (const double step : steps) {
    run = std::abs(step - usual) <= regular_reach * usual ? 0 : run + 1;
    if (run > longest_irregular_run) return false;
    regular += run == 0 ? 1 : 0;
  }
  return regular >= regular_share * static_cast<double>(steps.size());
}

/// The usual step if half of all are just that, and otherwise the mean of those that lose no frame.
double recorder_step(const std::vector<double>& steps, double usual, double span) {
  const auto mean_within = [&](double reach) {
    double sum = 0;
    double count = 0;
    for (const double step : steps) {
      if (std::abs(step - usual) > reach * usual) continue;
      sum += step;
      ++count;
    }
    return std::pair(sum / count, count / static_cast<double>(steps.size()));
  };
  const auto [exact, share] = mean_within(1e-5);
  const double mean = span / std::round(span / mean_within(regular_reach).first);
  // Times that were rounded in print also have one usual step, but stray from it on one side.
  return share > 0.5 && std::abs(mean / exact - 1) * static_cast<double>(steps.size()) < 1.5 ? exact : mean;
}

/// The second longest of the steps around one, unless they grow towards it.
double expected_step(const std::vector<double>& steps, Index at) {
  if (at >= 2 && steps[at - 1] > 1.5 * steps[at - 2]) return steps[at];
  double longest = 0;
  double second = 0;
  for (Index i = std::max<Index>(at - neighbourhood, 0); i <= at + neighbourhood && i < std::ssize(steps);
       ++i) {
    if (i == at) continue;
    second = std::max(second, std::min(longest, steps[i]));
    longest = std::max(longest, steps[i]);
  }
  return second > 0 ? second : steps[at];
}

void check_gaps(const std::vector<double>& steps, double span, const std::function<double(Index)>& expected,
                const FrameNames& names) {
  double missing = 0;
  std::optional<Index> longest;
  for (Index i = 0; i < std::ssize(steps); ++i) {
    if (steps[i] <= longest_bridge * expected(i)) continue;
    missing += steps[i];
    if (!longest || steps[i] > steps[*longest]) longest = i;
  }
  if (!longest || missing <= most_missing_share * span) return;
  fail(ErrorCode::bad_file,
       "{} is {:.3g} usual steps after the row before, a gap too long to bridge; take the rows on one side "
       "of it",
       names.time(*longest + 1), steps[*longest] / expected(*longest));
}

std::string recorder_remark(const std::vector<double>& steps, const EvenGrid& grid, const FrameNames& names) {
  const auto worst =
      std::ranges::max_element(steps, {}, [&](double step) { return std::abs(step - grid.step); });
  if (std::abs(*worst / grid.step - 1) < 1e-5) return "";
  const Index lost = grid.frames - std::ssize(steps) - 1;
  return fmt::format(
      "the steps are uneven, most of all on {}, which is {:.3g} steps after the row before; the "
      "values are interpolated at even steps{}",
      names.place(worst - steps.begin() + 1), *worst / grid.step,
      lost > 0 ? fmt::format(", which adds {} row{}", lost, lost == 1 ? "" : "s") : "");
}

}  // namespace

EvenGrid choose_grid(std::span<const double> times, const FrameNames& names) {
  const std::vector<double> steps = steps_of(times);
  const double usual = usual_step(times);
  const double span = times.back() - times[0];
  EvenGrid grid{.step = 0, .frames = oversampling * std::ssize(times), .interpolate = follow_curve};
  if (is_recorded(steps, usual)) {
    check_gaps(
        steps, span, [&](Index) { return usual; }, names);
    grid.step = recorder_step(steps, usual, span);
    grid.frames = std::llround(span / grid.step) + 1;
    grid.interpolate = bridge_frames;
    grid.remark = recorder_remark(steps, grid, names);
  } else {
    check_gaps(
        steps, span, [&](Index i) { return expected_step(steps, i); }, names);
    grid.step = span / static_cast<double>(grid.frames - 1);
    const auto [shortest, longest] = std::ranges::minmax(steps);
    grid.remark =
        fmt::format("the steps vary from {:.3g} to {:.3g}, so the {} rows are interpolated at {} even steps",
                    shortest, longest, times.size(), grid.frames);
  }
  for (const double time : times) {
    // Times that differ in their last bits must not fall on one place.
    const double least = grid.places.empty() ? 0 : std::nextafter(grid.places.back(), INFINITY);
    grid.places.push_back(std::max(least, (time - times[0]) / grid.step));
  }
  return grid;
}

}  // namespace argand::io
