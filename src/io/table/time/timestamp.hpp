// Dates and times of day, as loggers and spreadsheets write them. The cctz library parses them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integer.hpp"

namespace argand::io {

/// The days since 1970, if there is such a date.
std::optional<Index> day_of(double year, double month, double day);

/// From 1, of "Mar" or "March".
std::optional<double> month_named(std::string_view name);

struct Date {
  Index day;
  bool is_month;
};

struct Timestamp {
  /// Since 1970; nothing for a time of day alone.
  std::optional<Index> day;
  /// Since that day's midnight in UTC; nothing for a date alone.
  std::optional<double> seconds;
  /// Whether the date names only a month, and `day` is its first.
  bool is_month = false;
};

/// The two readings of a date such as 01/02/2024. One with points has its day first, and one that starts with
/// its year has it last, so their readings are the same.
struct TimestampReadings {
  [[nodiscard]] std::optional<Timestamp> either() const { return day_first ? day_first : month_first; }

  std::optional<Timestamp> day_first;
  std::optional<Timestamp> month_first;
};

/// It is quickest on a column, whose cells have one form and often one date.
class TimestampParser {
 public:
  /// "2024-01-31", "1 Mar 2024", "31.01.2024 10:00", "2024-01-31T10:00:00.25+01:00", "9:30:05 PM".
  TimestampReadings parse(std::string_view text);

 private:
  std::optional<double> parse_clock(std::string_view text);

  /// The last date, and its days.
  std::string date_;
  std::optional<Date> day_first_;
  std::optional<Date> month_first_;
  /// The pattern that fitted the last time of day.
  std::size_t clock_pattern_ = 0;
  std::string clock_;
};

}  // namespace argand::io
