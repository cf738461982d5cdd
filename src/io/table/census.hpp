// What one pass over a table shows of its rows and of each column.
#pragma once

#include "io/table/rows.hpp"

namespace argand::io {

/// Rows are counted from 0, and -1 is none.
struct ColumnCensus {
  [[nodiscard]] bool is_empty() const { return first_filled < 0; }
  [[nodiscard]] bool is_text() const { return first_text >= 0 && !has_number; }

  Index first_filled = -1;
  Index last_filled = -1;
  /// Known only if no number comes before it.
  Index first_text = -1;
  /// The first whose cell only `mark` can explain.
  Index decisive_row = -1;
  /// The first like "1,234", or like "1.234" where semicolons suggest decimal commas.
  Index doubtful_row = -1;
  DecimalMark mark = DecimalMark::point;
  bool has_number = false;
  bool has_imaginary = false;
};

struct Census {
  /// Throws `Error`, with the line, if a row has too few cells or too many numbers.
  explicit Census(const Rows& table);

  /// That of the first decisive cell in these columns.
  [[nodiscard]] std::optional<DecimalMark> decimal_mark(const std::vector<std::size_t>& witnesses) const;

  std::vector<ColumnCensus> columns;
  Index rows = 0;
  Index last_line = 0;
  /// What was left out.
  std::vector<std::string> remarks;
};

}  // namespace argand::io
