// Finds the columns that hold a date or a time of day, whole or in parts.
#pragma once

#include "io/table/heading.hpp"
#include "io/table/time/source.hpp"

namespace argand::io {

/// Among the `free` columns, which rise: dates and times of day as text or as digits, and columns that are
/// named as their parts. With `may_guess`, also first columns without names that look like year, month, day.
/// The first is joined from all that belong together, and the others tell the time once more.
std::vector<TimeSource> find_calendar_columns(const Rows& rows, const Heading& heading,
                                              const std::vector<std::size_t>& free, DecimalMark mark,
                                              bool may_guess);

}  // namespace argand::io
