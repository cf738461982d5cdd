// Dates and times of day, as loggers and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>

#include "base/integer.hpp"

namespace argand::io {

/// Of a date such as 01/02/2024. One with points has its day first, and one that starts with its year has it
/// last.
enum class DateOrder { day_first, month_first };

struct Timestamp {
  /// Since 1970; nothing for a time of day alone.
  std::optional<Index> day;
  /// Since that day's midnight in UTC; nothing for a date alone.
  std::optional<double> seconds;
};

/// "2024-01-31", "31.01.2024 10:00", "2024-01-31T10:00:00.25+01:00", "9:30:05 PM".
std::optional<Timestamp> parse_timestamp(std::string_view text, DateOrder order);

}  // namespace argand::io
