// The rows of a table. Only its heading and its first rows are kept as cells; the others are split anew for
// each pass, so that a table needs little memory beside its text and its numbers.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "io/table/dialect.hpp"

namespace argand::io {

inline constexpr std::size_t max_table_columns = 1 << 18;
inline constexpr std::size_t max_table_line_bytes = 16 << 20;

struct Row : Record {
  /// Without the empty cells at its end.
  [[nodiscard]] std::size_t filled_width() const;
  /// Empty past the last one.
  std::string_view operator[](std::size_t column) const { return column < cells.size() ? cells[column] : ""; }

  Cells cells{};
};

/// Lines of one kind that are passed over.
struct LineTally {
  void add(Index line) {
    if (count++ == 0) first = line;
  }

  Index count = 0;
  Index first = 0;
};

/// What lies among the rows of numbers, and might have been data.
struct PassedLines {
  LineTally empty;
  LineTally commented;
  LineTally headings;
};

class Rows {
 public:
  /// `text` outlives it. Throws `Error` as `find_dialect` does, and for a line past the limits.
  Rows(std::string& text, Index skipped_lines, std::optional<DecimalMark> mark);

  /// Gives `take` the rows from the first of numbers on, without comments and empty ones, while it returns
  /// true.
  PassedLines visit(const std::function<bool(const Row&)>& take) const;

  /// Gives `take` one row. This is a pass over the text, so it is for messages.
  std::string describe(Index row, const std::function<std::string(const Row&)>& take) const;

  Dialect dialect{};
  /// The titles, names, units and comments above the numbers; of very many, the first and the last.
  std::vector<Row> heading;
  /// The first rows of numbers.
  std::vector<Row> sample;
  /// Whether the numbers stand in one line that is past the limits, and each is given as a row.
  bool is_one_long_row = false;

 private:
  void break_long_row(std::string& text);
  void find_heading();
  const Cells& split(CellSplitter& splitter, const Record& record) const;
  Row keep(CellSplitter& splitter, const Record& record);

  /// At the first row of numbers.
  Records body_;
  std::deque<std::string> kept_cells_;
};

}  // namespace argand::io
