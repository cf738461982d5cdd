#include "io/table/time_column.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/table/lines.hpp"
#include "io/table/timestamp.hpp"

namespace argand::io {
namespace {

using Times = std::vector<double>;

/// As shares of the usual step: where a step is worth a remark, and where it means a lost or repeated row.
constexpr double wavering_share = 0.01;
constexpr double broken_share = 0.501;

/// Fewer rows may rise evenly by chance.
constexpr std::size_t fewest_rows_to_guess = 8;

/// The share of the steps that must fit, for a column to be a time even if some are faulty.
constexpr double fitting_share = 0.75;

constexpr double seconds_in_day = 86400;

/// NaN for a cell that is no number.
Times numbers_in(const Rows& rows, std::size_t column, DecimalMark mark) {
  Times times;
  for (const Row& row : rows.body) times.push_back(parse_cell(row.cells[column], mark).value_or(NAN));
  return times;
}

/// Seconds from the first row, and NaN for a row without a time. Times of day alone go on past midnight.
class Timeline {
 public:
  void add(const std::optional<Timestamp>& stamp) {
    if (!start_) start_ = stamp;
    if (!stamp || stamp->day.has_value() != start_->day.has_value()) return times.push_back(NAN);
    const double seconds =
        stamp->seconds.value_or(0) - start_->seconds.value_or(0) +
        seconds_in_day * static_cast<double>(stamp->day.value_or(0) - start_->day.value_or(0));
    if (!stamp->day && !times.empty() && seconds + midnights_ < times.back() - seconds_in_day / 2)
      midnights_ += seconds_in_day;
    times.push_back(seconds + midnights_);
  }

  Times times;

 private:
  std::optional<Timestamp> start_;
  double midnights_ = 0;
};

/// The mean of the middle half of the steps, which neither lost rows nor rounded times mislead.
double usual_step(const Times& times) {
  Times steps;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (std::isfinite(times[i] - times[i - 1])) steps.push_back(times[i] - times[i - 1]);
  }
  std::ranges::sort(steps);
  const std::size_t outer = (steps.size() + 1) / 4;
  double sum = 0;
  for (std::size_t i = outer; i + outer < steps.size(); ++i) sum += steps[i];
  return steps.empty() ? 0 : sum / static_cast<double>(steps.size() - 2 * outer);
}

/// Whether most steps are near a usual one that is above zero.
bool rises(const Rows& rows, std::size_t column) {
  return std::ranges::any_of(std::array{DecimalMark::point, DecimalMark::comma}, [&](DecimalMark mark) {
    const Times times = numbers_in(rows, column, mark);
    const double step = usual_step(times);
    double fitting = 0;
    for (std::size_t i = 1; i < times.size(); ++i)
      fitting += std::abs(times[i] - times[i - 1] - step) <= broken_share * step ? 1 : 0;
    return step > 0 && fitting >= fitting_share * static_cast<double>(times.size() - 1);
  });
}

/// The middle row is the least likely to be a stray title or a total.
std::string_view typical_cell(const Rows& rows, std::size_t column) {
  return rows.body[(rows.body.size() - 1) / 2].cells[column];
}

std::optional<Timestamp> typical_timestamp(const Rows& rows, std::size_t column) {
  return TimestampParser().parse(typical_cell(rows, column)).either();
}

/// "t" may be a temperature and "s" a distance, so short names count only above numbers that rise.
bool is_named_time(const Rows& rows, const Column& label, std::size_t column) {
  const bool is_plain =
      speaks_of_time(label.name) && lowercase(label.name).find_first_of(" _") != 1 && label.name.size() > 1;
  const bool may_be = speaks_of_time(label.name) || seconds_in(label.unit.empty() ? label.name : label.unit);
  return (is_plain && is_number(typical_cell(rows, column))) || (may_be && rises(rows, column));
}

class ClockReader {
 public:
  ClockReader(const Rows& rows, const Heading& heading, const TimeCells& time,
              std::vector<std::string>& remarks)
      : rows_(rows),
        time_(time),
        label_(heading[time.first]),
        name_(heading.describe(time.first)),
        remarks_(remarks) {}

  Clock read(DecimalMark mark) {
    const bool is_stamped = time_.kind == TimeCells::Kind::timestamps;
    const Times times = is_stamped ? read_timestamps() : numbers_in(rows_, time_.first, mark);
    const std::size_t bad = count_valid(times);
    if (bad < times.size()) refuse(bad, "is no time");
    const double step = (times.back() - times[0]) / static_cast<double>(times.size() - 1);
    check_steps(times, step);
    const double unit = is_stamped ? 1 : read_unit(step);
    // Decimal times give a round rate only to within the rounding of doubles.
    const std::optional<double> rate = parse_real(fmt::format("{:.10g}", 1 / (step * unit)));
    if (!rate || !std::isnormal(*rate)) refuse(1, "is a step that gives no rate");
    return {*rate, times[0] * unit};
  }

 private:
  static std::size_t count_valid(const Times& times) {
    return std::ranges::find_if(times, [](double value) { return !std::isfinite(value); }) - times.begin();
  }

  [[noreturn]] void refuse(std::size_t row, std::string_view reason) const {
    fail(ErrorCode::bad_file, "line {}, {}: {} {}", rows_.body[row].line, name_,
         quote(rows_.body[row].cells[time_.first + time_.count - 1]), reason);
  }

  [[nodiscard]] Times read_timestamps() const {
    TimestampParser parser;
    Timeline by_day;
    Timeline by_month;
    std::string text;
    for (const Row& row : rows_.body) {
      text = row.cells[time_.first];
      if (time_.count == 2) text.append(" ").append(row.cells[time_.first + 1]);
      const TimestampReadings readings = parser.parse(text);
      by_day.add(readings.day_first);
      by_month.add(readings.month_first);
    }
    const Times& day_first = by_day.times;
    const Times& month_first = by_month.times;
    if (day_first == month_first) return day_first;
    if (count_valid(day_first) == day_first.size() && count_valid(month_first) == month_first.size() &&
        usual_step(day_first) != usual_step(month_first)) {
      refuse(0, "may have its day or its month first");
    }
    if (count_valid(day_first) != count_valid(month_first))
      return count_valid(day_first) > count_valid(month_first) ? day_first : month_first;
    return day_first.back() <= month_first.back() ? day_first : month_first;
  }

  void check_steps(const Times& times, double mean_step) {
    const double usual = usual_step(times);
    std::size_t worst = 1;
    const auto miss = [&](std::size_t i, double step) { return std::abs(times[i] - times[i - 1] - step); };
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (times[i] <= times[i - 1])
        refuse(i, "is no later than the row before, so the time steps are uneven");
      if (miss(i, usual) > broken_share * usual && usual > 0) {
        refuse(i, fmt::format("is {:.3g} usual steps after the row before, so the time steps are uneven",
                              (times[i] - times[i - 1]) / usual));
      }
      if (miss(i, mean_step) > miss(worst, mean_step)) worst = i;
    }
    if (miss(worst, mean_step) <= wavering_share * mean_step) return;
    remarks_.push_back(
        fmt::format("the time steps in {} are uneven, by up to {:.2g}% on line {}; the rate is their mean",
                    name_, 100 * miss(worst, mean_step) / mean_step, rows_.body[worst].line));
  }

  double read_unit(double step) {
    if (const std::optional<double> seconds = seconds_in(label_.unit.empty() ? label_.name : label_.unit))
      return *seconds;
    if (!label_.unit.empty())
      fail(ErrorCode::bad_file, "{} is in {}, which is no unit of time", name_, quote(label_.unit));
    if (time_.kind == TimeCells::Kind::guessed) {
      remarks_.push_back(fmt::format(
          "{} rises evenly, so it is taken for the time in seconds; --column and --rate override that",
          name_));
    } else if (step >= 1) {
      remarks_.push_back(
          fmt::format("{} has no unit, and is taken for seconds; --rate overrides that", name_));
    }
    return 1;
  }

  const Rows& rows_;
  const TimeCells& time_;
  const Column& label_;
  std::string name_;
  std::vector<std::string>& remarks_;
};

}  // namespace

std::optional<TimeCells> find_time(const Rows& rows, const Heading& heading,
                                   const std::vector<std::size_t>& chosen, bool may_guess) {
  const std::size_t width = rows.body[0].cells.size();
  if (width < 2 || rows.body.size() < 2) return std::nullopt;
  const auto is_free = [&](std::size_t column) {
    return column < width && std::ranges::count(chosen, column) == 0;
  };
  for (std::size_t column = 0; column < width; ++column) {
    if (is_free(column) && is_named_time(rows, heading[column], column))
      return TimeCells{TimeCells::Kind::named, column};
  }
  for (std::size_t column = 0; column < width; ++column) {
    const std::optional<Timestamp> stamp = is_free(column) ? typical_timestamp(rows, column) : std::nullopt;
    if (!stamp) continue;
    const std::optional<Timestamp> next =
        is_free(column + 1) ? typical_timestamp(rows, column + 1) : std::nullopt;
    return TimeCells{TimeCells::Kind::timestamps, column, !stamp->seconds && next && !next->day ? 2U : 1U};
  }
  const bool numbers_rows = heading.has_names() && heading[0].name.empty();
  if (may_guess && is_free(0) && !numbers_rows && rows.body.size() >= fewest_rows_to_guess &&
      rises(rows, 0)) {
    return TimeCells{TimeCells::Kind::guessed, 0};
  }
  return std::nullopt;
}

Clock read_clock(const Rows& rows, const Heading& heading, const TimeCells& time, DecimalMark mark,
                 std::vector<std::string>& remarks) {
  return ClockReader(rows, heading, time, remarks).read(mark);
}

}  // namespace argand::io
