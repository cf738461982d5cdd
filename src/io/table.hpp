#pragma once

#include <string>
#include <vector>

#include "base/file.hpp"
#include "io/cells.hpp"
#include "io/dataset.hpp"

namespace argand::io {

struct TableOptions {
  /// Names, or numbers from 1. Empty means each column that holds numbers.
  std::vector<std::string> columns{};
  /// Needed only where the table itself leaves it open.
  std::optional<DecimalMark> decimal_mark{};
  /// The lines at the top to pass over, whatever they hold.
  Index skipped_lines = 0;
  /// Whether an empty cell, "NA" or "nan" is read as NaN, or refused.
  bool allows_gaps = false;
};

/// Doubles of the shape (rows[, columns]), or complex ones under the heading `real,imag`. What is passed over
/// and might have been data is told in the remarks. An `Error` names the line at fault.
Dataset decode_table(Bytes file, const TableOptions& options);

}  // namespace argand::io
