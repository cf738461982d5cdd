// Finds out how the lines of a table are divided. No number is taken from them yet.
#pragma once

#include "io/table/cells.hpp"
#include "io/table/records.hpp"
#include "io/table/splitter.hpp"

namespace argand::io {

struct Dialect {
  /// Whether a row is the first of the numbers. A mistyped number, or a spreadsheet's error, starts them too,
  /// so that it is reported and not passed over.
  [[nodiscard]] bool starts_body(const Cells& cells) const;

  char delimiter;
  /// True if only the heading showed that the commas are decimal marks.
  bool commas_are_decimal = false;
  /// The first column that holds numbers.
  std::size_t first_column = 0;
  /// Whether one column stands before that, and is empty or holds dates.
  bool has_margin = false;
};

/// Throws `Error`, with the line, if there are no numbers, or a comma might as well be a delimiter as a
/// decimal mark and `mark` does not say.
Dialect find_dialect(const Records& records, std::optional<DecimalMark> mark);

/// The text of a comment, or nothing for another line. A spreadsheet's "#DIV/0!" and "####" are cells.
std::optional<std::string_view> comment_of(std::string_view line);

[[noreturn]] void fail_without_numbers();

}  // namespace argand::io
