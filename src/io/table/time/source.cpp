#include "io/table/time/source.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"

namespace argand::io {
namespace {

constexpr double seconds_in_day = 86400;
constexpr double seconds_in_month = 365.2425 / 12 * seconds_in_day;

/// Numbers from this size on have their whole part taken away before they become doubles.
constexpr double large_time = 1e8;

class Calendar {
 public:
  std::optional<double>& operator[](TimePart part) { return parts_[static_cast<std::size_t>(part)]; }

  /// 20240301, with its hour, minute and second if they follow.
  bool set_digits(std::string_view cell) {
    if (cell.size() < 6 || cell.size() > 14 || cell.size() % 2 != 0) return false;
    using enum TimePart;
    for (const TimePart part : {year, month, day, hour, minute, second}) {
      const std::string_view field = cell.substr(0, part == year ? 4 : 2);
      if (field.empty()) break;
      const std::optional<Index> value = parse_integer(field);
      if (!value || (part >= hour && *value > (part == hour ? 24 : 60))) return false;
      (*this)[part] = *value;
      cell.remove_prefix(field.size());
    }
    return true;
  }

  /// Adds the parts to what the texts of the row have given.
  std::optional<Timestamp> complete(Timestamp stamp) {
    using enum TimePart;
    Calendar& self = *this;
    if (self[year] || self[month]) {
      // A year of two digits is from 1969 to 2068, and a missing one has a leap day.
      const double short_year = self[year].value_or(2000);
      const double full_year = short_year + (short_year < 69 ? 2000 : short_year < 100 ? 1900 : 0);
      stamp.day =
          day_of(full_year, self[month].value_or(3 * self[quarter].value_or(1) - 2), self[day].value_or(1));
      if (!stamp.day) return std::nullopt;
      stamp.is_month = !self[day] && !self[day_of_year];
    } else if (self[day] || self[day_of_year]) {
      stamp.day = 0;
      self[day_of_year] = self[day] ? self[day] : self[day_of_year];
    }
    for (const auto& [part, seconds] : {std::pair{day_of_year, seconds_in_day},
                                        {hour, 3600.0},
                                        {minute, 60.0},
                                        {second, 1.0},
                                        {millisecond, 1e-3},
                                        {microsecond, 1e-6},
                                        {nanosecond, 1e-9}}) {
      if (!self[part]) continue;
      // Whole days are kept apart, since the seconds since 1970 would leave few digits for their fraction.
      const double days =
          part == second && *self[part] > large_time ? std::floor(*self[part] / seconds_in_day) : 0;
      if (days > 0) stamp.day = stamp.day.value_or(0) + static_cast<Index>(std::min(days, 1e15));
      stamp.seconds = stamp.seconds.value_or(0) + (*self[part] - days * seconds_in_day) * seconds;
    }
    return stamp;
  }

 private:
  std::array<std::optional<double>, static_cast<std::size_t>(TimePart::nanosecond) + 1> parts_;
};

std::size_t count_valid(const std::vector<double>& times) {
  return std::ranges::find_if(times, [](double value) { return !std::isfinite(value); }) - times.begin();
}

/// Dates that are whole months apart get months of one length. Returns whether they are.
bool even_out_months(std::vector<double>& times) {
  const auto snapped = [](double time) { return std::round(time / seconds_in_month) * seconds_in_month; };
  bool steps_differ = false;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (!(std::abs(times[i] - snapped(times[i])) < 3.5 * seconds_in_day) ||
        snapped(times[i]) == snapped(times[i - 1]))
      return false;
    steps_differ = steps_differ || times[i] - times[i - 1] != times[1];
  }
  if (steps_differ) std::ranges::transform(times, times.begin(), snapped);
  return steps_differ;
}

/// The coarsest place of a clock that all the times are multiples of.
double finest_place(const std::vector<double>& times) {
  for (const double place : {seconds_in_day, 60.0, 1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6}) {
    const auto fits = [&](double time) { return std::abs(time / place - std::round(time / place)) < 1e-3; };
    // Days and minutes are that coarse only if several rows share one.
    if (std::ranges::all_of(times, fits) && (place <= 1 || std::ranges::adjacent_find(times) != times.end()))
      return place;
  }
  return 0;
}

}  // namespace

std::string TimeSource::text_in(const Row& row) const {
  std::string text;
  for (const TimeCell& cell : cells) text.append(text.empty() ? "" : " ").append(row[cell.column]);
  return text;
}

void TimeReader::Timeline::add(const std::optional<Timestamp>& stamp) {
  if (!start) start = stamp;
  if (!stamp || stamp->day.has_value() != start->day.has_value()) return times.push_back(NAN);
  const double seconds =
      stamp->seconds.value_or(0) - start->seconds.value_or(0) +
      seconds_in_day * static_cast<double>(stamp->day.value_or(0) - start->day.value_or(0));
  if (!stamp->day && !times.empty() && seconds + midnights < times.back() - seconds_in_day / 2)
    midnights += seconds_in_day;
  times.push_back(seconds + midnights);
}

void TimeReader::add(const Row& row) {
  if (source_.is_number()) return add_number(row[source_.cells[0].column]);
  const TimestampReadings readings = read_calendar(row);
  by_day_.add(readings.day_first);
  by_month_.add(readings.month_first);
}

void TimeReader::add_number(std::string_view cell) {
  double time = parse_cell(cell, mark_).value_or(NAN);
  if (times_.offsets.empty() && time > large_time && time < 0x1p62) times_.origin = std::floor(time);
  if (std::isfinite(time)) times_.digits.add(cell);
  if (times_.origin > 0 && time > large_time) {
    const std::size_t point = std::min(cell.find(static_cast<char>(mark_)), cell.size());
    const std::optional<Index> whole = parse_integer(cell.substr(0, point));
    if (whole && cell.find_first_of("eEdD") == std::string_view::npos) {
      return times_.offsets.push_back(static_cast<double>(*whole - static_cast<Index>(times_.origin)) +
                                      parse_cell(cell.substr(point), mark_).value_or(0));
    }
  }
  times_.offsets.push_back(time - times_.origin);
}

TimestampReadings TimeReader::read_calendar(const Row& row) {
  Calendar calendar;
  std::string text;
  for (const auto [column, part] : source_.cells) {
    if (part == TimePart::text) {
      text.append(text.empty() ? "" : " ").append(row[column]);
    } else if (part == TimePart::digits) {
      if (!calendar.set_digits(row[column])) return {};
    } else {
      calendar[part] = parse_cell(row[column], mark_);
      if (!calendar[part] && part == TimePart::month) calendar[part] = month_named(row[column]);
      if (!calendar[part]) return {};
    }
  }
  const bool has_text = std::ranges::count(source_.cells, TimePart::text, &TimeCell::part) > 0;
  TimestampReadings readings = has_text ? parser_.parse(text) : TimestampReadings{Timestamp{}, Timestamp{}};
  if (readings.day_first) readings.day_first = Calendar(calendar).complete(*readings.day_first);
  if (readings.month_first) readings.month_first = calendar.complete(*readings.month_first);
  return readings;
}

TimeReader::Result TimeReader::finish() && {
  if (source_.is_number()) return {std::move(times_), source_.unit};
  const std::size_t days = count_valid(by_day_.times);
  const std::size_t months = count_valid(by_month_.times);
  const bool are_valid = days == by_day_.times.size() && months == days;
  Result result{.times = {},
                .unit = {"s"},
                .is_ambiguous = are_valid && usual_step(by_day_.times) != usual_step(by_month_.times)};
  const bool is_by_day =
      days != months ? days > months : !(std::abs(by_day_.times.back()) > std::abs(by_month_.times.back()));
  Timeline& line = is_by_day ? by_day_ : by_month_;
  if (line.start && line.start->is_month && !line.start->seconds) {
    for (double& time : line.times) time = std::round(time / seconds_in_month) / 12;
    result.unit = {"year"};
    result.times.origin =
        1970 +
        std::round(static_cast<double>(line.start->day.value_or(0)) * seconds_in_day / seconds_in_month) / 12;
  } else if (!even_out_months(line.times)) {
    result.times.digits.add_place(finest_place(line.times));
  }
  result.times.offsets = std::move(line.times);
  return result;
}

}  // namespace argand::io
