// Times t_i, printed to the quanta q_i, were even if some line has |t_i − a − b i| ≤ q_i / 2 for all i. For a
// step b, that is so if max(t_i − b i − q_i / 2) ≤ min(t_i − b i + q_i / 2). The excess of the left side over
// the right is convex in b, so bisection finds its least.
#include "io/axis/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace argand::io {
namespace {

/// A frame this share of a step from its place turns a tone at half the rate by 4 degrees.
constexpr double negligible_share = 0.02;
/// Times that are closer still need no search for their step.
constexpr double exact_share = 1e-5;

/// Times that span fewer quanta tell no step.
constexpr double fewest_quanta = 3;

/// Where a step is one quantum, a few others are frames that were lost or repeated. More of them, evenly
/// spread, are the rounding of a step that is slightly longer or shorter.
constexpr std::size_t most_faulty_frames = 2;
constexpr double most_faulty_share = 0.02;

double mean_step(std::span<const double> times) {
  return (times.back() - times[0]) / static_cast<double>(times.size() - 1);
}

/// How far the furthest lies from the line through the first and the last, in steps.
double distance_from_line(std::span<const double> times) {
  const double step = mean_step(times);
  if (!(step > 0)) return INFINITY;
  double furthest = 0;
  for (std::size_t i = 0; i < times.size(); ++i)
    furthest = std::max(furthest, std::abs(times[i] - times[0] - step * static_cast<double>(i)));
  return furthest / step;
}

bool seem_to_have_faulty_frames(std::span<const double> times, double quantum) {
  const double usual = usual_step(times);
  std::size_t odd = 0;
  for (std::size_t i = 1; i < times.size(); ++i)
    odd += std::abs(times[i] - times[i - 1] - usual) > usual / 2 ? 1 : 0;
  return std::abs(quantum / usual - 1) < 0.4 && odd > 0 &&
         (odd <= most_faulty_frames ||
          static_cast<double>(odd) <= most_faulty_share * static_cast<double>(times.size()));
}

double rounded(double value, int digits) {
  return parse_real(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

class RoundedLine {
 public:
  explicit RoundedLine(const Times& times) : times_(times.offsets) {
    halves_.reserve(times_.size());
    // A time that was just half way may have been rounded either way.
    for (const double time : times_)
      halves_.push_back(static_cast<float>(0.5001 * times.digits.quantum(times.origin + time)));
  }

  [[nodiscard]] double coarsest_quantum() const { return 2.0 * std::max(halves_.front(), halves_.back()); }

  [[nodiscard]] bool allows(double step) const { return misfit(step).excess <= 0; }

  /// The step that fits best, whether it is allowed or not.
  [[nodiscard]] double best_step() const {
    double step = mean_step(times_);
    double reach = coarsest_quantum() / static_cast<double>(times_.size() - 1);
    for (int halving = 0; halving < 40; ++halving) {
      reach /= 2;
      step += misfit(step).is_too_short ? reach : -reach;
    }
    return step;
  }

  /// People choose rates such as 800, 1024 and 1 / 0.003.
  [[nodiscard]] double roundest_step(double step) const {
    for (int digits = 1; digits < 10; ++digits) {
      const double binary = digits == 2 ? std::exp2(std::round(std::log2(step))) : NAN;
      for (const double tried : {1 / rounded(1 / step, digits), rounded(step, digits), binary}) {
        if (!std::isnan(tried) && allows(tried)) return tried;
      }
    }
    return step;
  }

 private:
  struct Misfit {
    double excess;
    bool is_too_short;
  };

  [[nodiscard]] Misfit misfit(double step) const {
    std::pair<double, std::size_t> floor{-INFINITY, 0};
    std::pair<double, std::size_t> ceiling{INFINITY, 0};
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const double rest = times_[i] - step * static_cast<double>(i);
      if (rest - halves_[i] > floor.first) floor = {rest - halves_[i], i};
      if (rest + halves_[i] < ceiling.first) ceiling = {rest + halves_[i], i};
    }
    return {floor.first - ceiling.first, floor.second > ceiling.second};
  }

  std::span<const double> times_;
  std::vector<float> halves_;
};

std::optional<double> rounded_step(const Times& times) {
  const RoundedLine line(times);
  const double quantum = line.coarsest_quantum();
  if (quantum == 0) return std::nullopt;
  if (times.stated_step && line.allows(*times.stated_step)) return times.stated_step;
  if (times.offsets.back() - times.offsets[0] < fewest_quanta * quantum ||
      seem_to_have_faulty_frames(times.offsets, quantum))
    return std::nullopt;
  const double step = line.best_step();
  return step > 0 && line.allows(step) ? std::optional(line.roundest_step(step)) : std::nullopt;
}

}  // namespace

void PrintedDigits::add(std::string_view number) {
  const std::size_t end = std::min(number.find_first_of("eEdD"), number.size());
  const std::size_t mark = number.find_last_of(".,", end);
  int digits = 0;
  int decimals = 0;
  for (std::size_t i = 0; i < end; ++i) {
    if (number[i] < '0' || number[i] > '9') continue;
    digits += digits > 0 || number[i] != '0' ? 1 : 0;
    decimals += mark < i ? 1 : 0;
  }
  if (digits == 0 && end < number.size()) return;  // "0.00E+00" says nothing of the others.
  most_digits_ = std::max(most_digits_, digits);
  const Index exponent = end < number.size() ? parse_integer(number.substr(end + 1)).value_or(0) : 0;
  const double power = static_cast<double>(exponent) - decimals;
  if (std::exchange(last_power_, power) != power) add_place(std::pow(10.0, power));
}

void PrintedDigits::add_place(double place) { finest_ = finest_ == 0 ? place : std::min(finest_, place); }

double PrintedDigits::quantum(double value) const {
  if (most_digits_ == 0 || value == 0) return finest_;
  return std::max(finest_,
                  std::pow(10.0, std::floor(std::log10(std::abs(value)) + 1e-12) + 1 - most_digits_));
}

double usual_step(std::span<const double> times) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) steps.push_back(times[i] - times[i - 1]);
  }
  if (steps.empty()) return 0;
  const auto median = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::nth_element(steps.begin(), median, steps.end());
  return *median;
}

std::optional<double> even_step(const Times& times) {
  const std::vector<double>& offsets = times.offsets;
  if (offsets.size() < 2 || !std::is_sorted(offsets.begin(), offsets.end())) return std::nullopt;
  const double distance = distance_from_line(offsets);
  if (distance < exact_share) return mean_step(offsets);
  const std::optional<double> step = rounded_step(times);
  return step || distance > negligible_share ? step : mean_step(offsets);
}

}  // namespace argand::io
