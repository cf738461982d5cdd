#include "io/axis/spacing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/axis/grid.hpp"

namespace argand::io {
namespace {

/// A frame that is further behind, in usual steps, belongs to another run or to a clock that was set.
constexpr double furthest_disorder = 4.5;
constexpr double most_disordered_share = 0.05;

/// If more of the steps are zero, the clock is coarser than the frames.
constexpr double coarse_clock_share = 0.25;

/// The frames of a series, in the order of their times. The series changes only once nothing can fail.
class Timetable {
 public:
  Timetable(Times times, const FrameNames& names)
      : times_(std::move(times)), names_(names), frames_(times_.offsets.size()) {
    std::iota(frames_.begin(), frames_.end(), 0);
  }

  void lay_out(Dataset& series, const AxisUnit& unit) {
    put_in_order();
    std::optional<double> step = even_step(times_);
    if (!step) step = spread_shared_times();
    const double start = times_.origin + times_.offsets[0];
    Dataset even = step ? in_order(series) : interpolated(series, step);
    set_step(even, *step, start, unit);
    series = std::move(even);
    series.remarks.insert(series.remarks.end(), remarks_.begin(), remarks_.end());
  }

 private:
  void put_in_order() {
    std::vector<double>& times = times_.offsets;
    if (times.back() < times[0] && std::is_sorted(times.rbegin(), times.rend())) {
      std::reverse(times.begin(), times.end());
      std::reverse(frames_.begin(), frames_.end());
      remarks_.emplace_back("the axis falls, so the rows are taken in reverse order");
    }
    const double usual = usual_step(times);
    std::vector<Index> early;
    for (double latest = times[0]; const double& time : times) {
      latest = std::max(latest, time);
      if (time == latest) continue;
      early.push_back(&time - times.data());
      if (latest - time > furthest_disorder * usual ||
          static_cast<double>(early.size() - 1) > most_disordered_share * static_cast<double>(times.size())) {
        fail(ErrorCode::bad_file,
             "{} is earlier than a row before it; if the file holds several runs, part them",
             names_.time(early.back()));
      }
    }
    if (usual == 0) fail(ErrorCode::bad_file, "{} is the same in every row", names_.time(1));
    if (early.empty()) return;
    std::stable_sort(frames_.begin(), frames_.end(), [&](Index a, Index b) { return times[a] < times[b]; });
    std::sort(times.begin(), times.end());
    remarks_.push_back(fmt::format("rows that are out of order are sorted: {}, the first on {}", early.size(),
                                   names_.place(early[0])));
  }

  /// Frames that share the tick of a coarse clock are spread over it. Returns their step if that shows them
  /// to be even.
  std::optional<double> spread_shared_times() {
    std::vector<double>& times = times_.offsets;
    std::vector<Index> firsts{0};
    for (Index i = 1; i < std::ssize(times); ++i) {
      if (times[i] != times[i - 1]) firsts.push_back(i);
    }
    if (static_cast<double>(firsts.size()) > (1 - coarse_clock_share) * static_cast<double>(times.size()))
      return std::nullopt;
    if (firsts.size() < 4)
      fail(ErrorCode::bad_file, "{} has too few digits to tell the rate", names_.time(1));
    const double tick = usual_step(times);
    // The first and the last tick may be partly recorded.
    const double step = (times.back() - times[firsts[1]]) / static_cast<double>(firsts.back() - firsts[1]);
    const double start = times[firsts[1]] - step * static_cast<double>(firsts[1]);
    remarks_.emplace_back("several rows share each time, and are spread evenly over it");
    if (std::all_of(firsts.begin() + 1, firsts.end(), [&](Index i) {
          return std::abs(times[i] - start - step * static_cast<double>(i)) <= std::max(tick / 2, 1.5 * step);
        }))
      return step;

    const Index most = std::max(firsts[1], firsts[2] - firsts[1]);
    for (Index i = 0; i < firsts[1]; ++i)
      times[i] += tick * static_cast<double>(most - firsts[1] + i) / static_cast<double>(most);
    firsts.push_back(std::ssize(times));
    for (std::size_t group = 1; group + 1 < firsts.size(); ++group) {
      const Index count = firsts[group + 1] - firsts[group];
      const bool is_last = group + 2 == firsts.size();
      const double room = is_last ? tick : std::min(tick, times[firsts[group + 1]] - times[firsts[group]]);
      const auto shares = static_cast<double>(is_last ? std::max(count, most) : count);
      for (Index i = 0; i < count; ++i) times[firsts[group] + i] += room * static_cast<double>(i) / shares;
    }
    return std::nullopt;
  }

  [[nodiscard]] Dataset in_order(const Dataset& series) const {
    Dataset sorted = series.sibling(series.shape(), series.number(), series.is_complex());
    const std::span<const std::uint8_t> from = series.span<std::uint8_t>();
    const std::size_t bytes = from.size() / frames_.size();
    auto to = sorted.span<std::uint8_t>().begin();
    for (const Index frame : frames_) to = std::copy_n(&from[frame * bytes], bytes, to);
    return sorted;
  }

  /// Where each run of equal times starts, and last the end.
  std::vector<Index> merge_repeated_times() {
    std::vector<double>& times = times_.offsets;
    std::vector<Index> firsts;
    std::optional<Index> first_repeat;
    for (Index i = 0; i < std::ssize(times); ++i) {
      if (i == 0 || times[i] != times[i - 1]) {
        firsts.push_back(i);
      } else if (!first_repeat) {
        first_repeat = frames_[i];
      }
    }
    if (first_repeat) {
      remarks_.push_back(fmt::format("rows that repeat a time are averaged: {}, the first on {}",
                                     times.size() - firsts.size(), names_.place(*first_repeat)));
    }
    firsts.push_back(std::ssize(times));
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return firsts;
  }

  Dataset interpolated(const Dataset& series, std::optional<double>& step) {
    const std::vector<Index> firsts = merge_repeated_times();
    const EvenGrid grid =
        choose_grid(times_.offsets, {[&](Index i) { return names_.place(frames_[firsts[i]]); },
                                     [&](Index i) { return names_.time(frames_[firsts[i]]); }});
    if (!grid.remark.empty()) remarks_.push_back(grid.remark);
    step = grid.step;

    const Dataset doubles = series.converted<double>(series.is_complex());
    Shape shape = series.shape();
    shape[0] = grid.frames;
    Dataset result = doubles.sibling(shape, doubles.number(), doubles.is_complex());
    result.resolution = INFINITY;
    const std::span<const double> from = doubles.span<double>();
    const Index width = std::ssize(from) / std::ssize(frames_);
    std::vector<double> values(grid.places.size());
    std::vector<double> even(grid.frames);
    for (Index column = 0; column < width; ++column) {
      for (Index i = 0; i < std::ssize(values); ++i) {
        double sum = 0;
        for (Index j = firsts[i]; j < firsts[i + 1]; ++j) sum += from[frames_[j] * width + column];
        values[i] = sum / static_cast<double>(firsts[i + 1] - firsts[i]);
        if (!std::isfinite(sum))
          fail(ErrorCode::bad_file, "the steps are uneven, and {} lacks a number",
               names_.place(frames_[firsts[i]]));
      }
      grid.interpolate(grid.places, values, even);
      for (Index k = 0; k < grid.frames; ++k) result.span<double>()[k * width + column] = even[k];
    }
    if (!std::ranges::all_of(result.span<double>(), [](double value) { return std::isfinite(value); }))
      fail(ErrorCode::bad_file, "the steps are uneven, and the numbers are too large to interpolate");
    return result;
  }

  Times times_;
  const FrameNames& names_;
  /// Which frame of the series has each time.
  std::vector<Index> frames_;
  std::vector<std::string> remarks_;
};

}  // namespace

void lay_on_axis(Dataset& series, Times times, const AxisUnit& unit, const FrameNames& names,
                 UnevenTimes uneven) try {
  const std::vector<double>& offsets = times.offsets;
  for (const double& time : offsets) {
    if (!std::isfinite(time - offsets[0]) || std::abs(time) > 1e300)
      fail(ErrorCode::bad_file, "{} is no time", names.time(&time - offsets.data()));
  }
  if (const std::optional<double> step = even_step(times))
    return set_step(series, *step, times.origin + offsets[0], unit);
  if (uneven == UnevenTimes::ignored) {
    series.remarks.push_back(
        fmt::format("the steps in {} are uneven, but since a rate is given, the rows are taken as they are",
                    series.axis_source));
    return;
  }
  Timetable(std::move(times), names).lay_out(series, unit);
} catch (const Error& error) {
  if (uneven == UnevenTimes::interpolated) throw;
  series.remarks.emplace_back(error.what());
}

void set_step(Dataset& series, double step, double start, const AxisUnit& unit) {
  if (unit.name.empty()) return;
  // Decimal times give a round rate only to within the rounding of doubles.
  const std::optional<double> rate = parse_real(fmt::format("{:.10g}", 1 / (step * unit.scale)));
  if (!rate || !std::isnormal(*rate) || *rate < 0)
    fail(ErrorCode::bad_file, "{} has a step of {}, which gives no rate", series.axis_source, step);
  series.rate = *rate;
  series.start = start * unit.scale;
  series.axis.unit = unit.name;
}

}  // namespace argand::io
