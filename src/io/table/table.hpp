#pragma once

#include <string>
#include <vector>

#include "io/axis/spacing.hpp"
#include "io/table/cells.hpp"

namespace argand::io {

/// Which column is taken for the time, and left out of the data.
enum class TimeColumn {
  none,     ///< The table is a grid.
  named,    ///< One with dates or times of day, or whose heading speaks of time.
  guessed,  ///< Failing that, a first column that rises.
};

struct TableOptions {
  /// Names, or numbers from 1. Empty means each column that holds numbers.
  std::vector<std::string> columns{};
  /// Needed only where the table itself leaves it open.
  std::optional<DecimalMark> decimal_mark{};
  /// The lines at the top to pass over, whatever they hold.
  Index skipped_lines = 0;
  /// Whether an empty cell, "NA" or "nan" is read as NaN, or refused.
  bool allows_gaps = false;
  TimeColumn time_column = TimeColumn::none;
  /// The user's own choice, as `columns` are given. "none" takes all for data.
  std::vector<std::string> time_columns{};
  /// In place of the one that the file has, or lacks.
  std::optional<std::string> time_unit{};
  UnevenTimes uneven_times = UnevenTimes::interpolated;
};

/// Doubles of the shape (rows[, columns]), or complex ones if a cell is complex or two columns are named as
/// parts. What is passed over and might have been data is told in the remarks. An `Error` names the line at
/// fault.
Dataset decode_table(std::string text, const TableOptions& options);

}  // namespace argand::io
