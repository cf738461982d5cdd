// Dates and times of day, as loggers and spreadsheets write them. The cctz library parses them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integer.hpp"

namespace argand::io {

struct Timestamp {
  /// Since 1970; nothing for a time of day alone.
  std::optional<Index> day;
  /// Since that day's midnight in UTC; nothing for a date alone.
  std::optional<double> seconds;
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
  /// "2024-01-31", "31.01.2024 10:00", "2024-01-31T10:00:00.25+01:00", "9:30:05 PM".
  TimestampReadings parse(std::string_view text);

 private:
  std::optional<double> parse_clock(std::string_view text);

  /// The last date, and its days.
  std::string date_;
  std::optional<Index> day_first_;
  std::optional<Index> month_first_;
  /// The pattern that fitted the last time of day.
  std::size_t clock_pattern_ = 0;
  std::string clock_;
};

}  // namespace argand::io
