// The column that tells when each row of a table was measured, and the rate that follows from it.
#pragma once

#include "io/table/heading.hpp"

namespace argand::io {

struct TimeCells {
  enum class Kind { timestamps, named, guessed };

  Kind kind;
  std::size_t first;
  /// Two where the date and the time of day stand apart.
  std::size_t count = 1;
};

/// Among the columns that are not `chosen` as data.
std::optional<TimeCells> find_time(const Rows& rows, const Heading& heading,
                                   const std::vector<std::size_t>& chosen, bool may_guess);

struct Clock {
  /// Rows a second, on average.
  double rate;
  /// In seconds; 0 for timestamps.
  double start;
};

/// Adds a remark for a guess and for steps that waver. Throws `Error`, with the line, if a cell is no time or
/// rows seem missing, repeated or out of order.
Clock read_clock(const Rows& rows, const Heading& heading, const TimeCells& time, DecimalMark mark,
                 std::vector<std::string>& remarks);

}  // namespace argand::io
