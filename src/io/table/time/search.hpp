// Chooses the columns that are the axis of a table, and its unit.
#pragma once

#include "io/table/heading.hpp"
#include "io/table/settings.hpp"
#include "io/table/table.hpp"
#include "io/table/time/source.hpp"

namespace argand::io {

struct TimeColumns {
  /// "column 1 ('time')", or "columns 1 to 5".
  [[nodiscard]] std::string describe(const Heading& heading) const;

  TimeSource source;
  /// Whether only its values speak for it, so that all of them must pass `looks_like_axis`.
  bool is_guess = false;
  /// The columns that tell the time once more.
  std::vector<std::size_t> repeats{};
};

/// Among the `free` columns, which rise, by the first rows. Throws `Error` if a number's unit cannot be told,
/// or channels have times of their own.
std::optional<TimeColumns> find_time(const Rows& rows, const Heading& heading, const Settings& settings,
                                     const std::vector<std::size_t>& free, DecimalMark mark,
                                     const TableOptions& options);

/// Whether numbers rise as a time does, and as data seldom do.
bool looks_like_axis(const Times& times);

}  // namespace argand::io
