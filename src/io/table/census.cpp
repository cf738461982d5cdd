#include "io/table/census.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "io/table/lines.hpp"
#include "io/table/vote.hpp"

namespace argand::io {
namespace {

void weigh_marks(ColumnCensus& column, std::string_view cell, Index row, char doubtful_mark) {
  if (column.decisive_row >= 0 || cell.find_first_of(".,") == std::string_view::npos) return;
  const auto with_point = parse_complex_cell(cell, DecimalMark::point);
  const auto with_comma = parse_complex_cell(cell, DecimalMark::comma);
  if (with_point == with_comma) return;
  if (!with_point || !with_comma) {
    column.decisive_row = row;
    column.mark = with_point ? DecimalMark::point : DecimalMark::comma;
  } else if (column.doubtful_row < 0 && cell.find(doubtful_mark) != std::string_view::npos) {
    column.doubtful_row = row;
  }
}

void count_cell(ColumnCensus& column, std::string_view cell, Index row, char doubtful_mark) {
  if (cell.empty()) return;
  if (column.first_filled < 0) column.first_filled = row;
  column.last_filled = row;
  if (!column.has_number) column.has_number = is_number(cell);
  if (!column.has_number) {
    if (column.first_text < 0 && !is_gap(cell)) column.first_text = row;
    return;
  }
  weigh_marks(column, cell, row, doubtful_mark);
  if (column.has_imaginary || !(ends_as_imaginary(cell) || cell.ends_with(')'))) return;
  for (const DecimalMark mark : {DecimalMark::point, DecimalMark::comma})
    column.has_imaginary = column.has_imaginary || parse_complex_cell(cell, mark).value_or(0).imag() != 0;
}

/// Returns the rows that go on with text, such as a comment or a setting.
LineTally check_widths(const Rows& table, std::size_t width) {
  LineTally annotated;
  table.visit([&](const Row& row) {
    if (row.cells.size() >= width && row.filled_width() <= width) return true;
    std::size_t extra = width;
    while (extra < row.cells.size() && row[extra].empty()) ++extra;
    if (row.cells.size() < width || is_number(row[extra]) || is_gap(row[extra])) {
      const std::size_t count = std::max(row.filled_width(), std::min(row.cells.size(), width));
      fail(ErrorCode::bad_file, "line {} has {} cell{}, from {} on, where the other rows have {}", row.line,
           count, count == 1 ? "" : "s", quote(row[0]), width);
    }
    annotated.add(row.line);
    return true;
  });
  return annotated;
}

}  // namespace

Census::Census(const Rows& table) {
  const char doubtful_mark = table.dialect.delimiter == ';' ? '.' : ',';
  Vote widths;
  std::size_t narrowest = SIZE_MAX;
  std::size_t widest = 0;
  LineTally continued;
  const PassedLines passed = table.visit([&](const Row& row) {
    widths.add(row.cells.size());
    narrowest = std::min(narrowest, row.cells.size());
    widest = std::max(widest, row.filled_width());
    if (columns.size() < widest) columns.resize(widest);
    for (std::size_t i = 0; i < std::min(widest, row.cells.size()); ++i)
      count_cell(columns[i], row[i], rows, doubtful_mark);
    if (line_length(row.text) < row.text.size()) continued.add(row.line);
    last_line = row.line;
    ++rows;
    return true;
  });
  columns.resize(std::min(widest, widths.winner()));
  const bool is_ragged = narrowest < columns.size() || widest > columns.size();

  const auto tell = [&](std::string_view what, const LineTally& lines) {
    if (lines.count > 0)
      remarks.push_back(fmt::format("{}: {}, the first on line {}", what, lines.count, lines.first));
  };
  tell("empty rows among the numbers are left out", passed.empty);
  tell("rows that are marked as comments are left out", passed.commented);
  tell("lines that repeat the heading are left out", passed.headings);
  tell("rows whose quoted text runs over several lines", continued);
  if (is_ragged) tell("rows that go on with text, which is left out", check_widths(table, columns.size()));
}

std::optional<DecimalMark> Census::decimal_mark(const std::vector<std::size_t>& witnesses) const {
  const ColumnCensus* first = nullptr;
  for (const std::size_t witness : witnesses) {
    const ColumnCensus& column = columns[witness];
    if (column.decisive_row >= 0 && (first == nullptr || column.decisive_row < first->decisive_row))
      first = &column;
  }
  return first == nullptr ? std::nullopt : std::optional(first->mark);
}

}  // namespace argand::io
