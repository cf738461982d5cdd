// Finds out how the text of a table is divided. No number is taken from it yet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "io/table/cells.hpp"
#include "io/table/splitter.hpp"

namespace argand::io {

struct Row {
  /// Without the empty cells at its end.
  [[nodiscard]] std::size_t filled_width() const;

  /// Counted from 1.
  Index line;
  Cells cells;
};

struct Rows {
  /// The titles, names, units and comments above the numbers.
  std::vector<Row> heading;
  /// From the first row of numbers on, without comments and empty rows. Each has the same number of cells.
  std::vector<Row> body;
  /// The empty rows inside the body that may stand for gaps.
  std::vector<Index> empty_lines;
  char delimiter;
  /// True if only the heading showed that the commas are decimal marks.
  bool commas_are_decimal = false;
};

/// The cells are left in `text`, each row's in place of its line. Throws `Error`, with the line, if there are
/// no numbers, a row has too few or too many cells, or a comma might as well be a delimiter as a decimal mark
/// and `mark` does not say.
Rows find_rows(std::string& text, std::optional<DecimalMark> mark);

}  // namespace argand::io
