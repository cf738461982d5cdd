#include "io/table/rows.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// Of the heading, and of the sample: enough for any that people write, and for a day of minutes.
constexpr std::size_t most_kept_rows = 2048;
constexpr std::size_t most_kept_bytes = 1 << 18;
constexpr std::size_t last_kept_rows = 4;

/// A heading that comes again, where files were joined, is looked for among so many of its last lines.
constexpr std::size_t most_repeated_lines = 32;

bool is_blank(const Cells& cells) { return std::ranges::all_of(cells, &std::string_view::empty); }

/// With a run of spaces as one.
std::size_t count_delimiters(std::string_view line, char delimiter) {
  if (delimiter != ' ') return std::ranges::count(line, delimiter);
  std::size_t count = 0;
  for (std::size_t i = 1; i < line.size(); ++i)
    count +=
        static_cast<unsigned char>(line[i]) <= ' ' && static_cast<unsigned char>(line[i - 1]) > ' ' ? 1 : 0;
  return count;
}

bool is_past_limits(std::string_view line, char delimiter) {
  return line.size() > max_table_line_bytes ||
         (line.size() >= max_table_columns && count_delimiters(line, delimiter) >= max_table_columns);
}

/// "3,4" after a comment's sign, or the "####" of a narrow column.
bool may_be_row(std::string_view comment, bool is_one_column) {
  if (is_one_column && comment.size() > 1 && comment.find_first_not_of('#') == std::string_view::npos)
    return true;
  return comment.find_first_of("0123456789") != std::string_view::npos &&
         comment.find_first_not_of("0123456789eET+-.,:/;|\t \"") == std::string_view::npos;
}

}  // namespace

std::size_t Row::filled_width() const {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

Rows::Rows(std::string& text, Index skipped_lines, std::optional<DecimalMark> mark) : body_(text) {
  if (skipped_lines > 0 && !body_.skip_lines(skipped_lines))
    fail(ErrorCode::bad_file, "it has no more than the {} lines to skip", skipped_lines);
  dialect = find_dialect(body_, mark);
  break_long_row(text);
  find_heading();
  CellSplitter splitter;
  std::size_t bytes = 0;
  visit([&](const Row& row) {
    sample.push_back(keep(splitter, row));
    bytes += row.text.size();
    return sample.size() < 2 || (sample.size() < most_kept_rows && bytes < most_kept_bytes);
  });
  if (sample.empty()) fail_without_numbers();
}

void Rows::break_long_row(std::string& text) {
  std::string_view row;
  for (Records records = body_; const std::optional<Record> record = records.next();) {
    if (trim(record->text).empty() || comment_of(record->text)) continue;
    if (!row.empty() || !is_past_limits(record->text, dialect.delimiter)) return;
    row = record->text;
  }
  const auto start = text.begin() + (row.data() - text.data());
  std::replace(start, start + std::ssize(row), dialect.delimiter, '\n');
  is_one_long_row = true;
  dialect.first_column = 0;
  dialect.has_margin = false;
}

void Rows::find_heading() {
  CellSplitter splitter;
  std::deque<Record> last;
  std::size_t first_bytes = 0;
  for (Records after = body_; std::optional<Record> record = after.next(); body_ = after) {
    const std::optional<std::string_view> comment = comment_of(record->text);
    const Cells& cells = split(splitter, {record->line, comment.value_or(record->text)});
    if (!comment && dialect.starts_body(cells)) break;
    if (is_blank(cells)) continue;
    // Settings are mostly at the top, and the names and units are last.
    if (last.empty() && heading.size() < most_kept_rows &&
        first_bytes + record->text.size() < most_kept_bytes) {
      heading.push_back(keep(splitter, *record));
      first_bytes += record->text.size();
      continue;
    }
    last.push_back(*record);
    if (last.size() > last_kept_rows) last.pop_front();
  }
  for (const Record& line : last) heading.push_back(keep(splitter, line));
}

const Cells& Rows::split(CellSplitter& splitter, const Record& record) const {
  if (is_past_limits(record.text, dialect.delimiter)) {
    fail(ErrorCode::bad_file, "line {} is past the limit of {} cells and {} MiB", record.line,
         max_table_columns, max_table_line_bytes >> 20);
  }
  return splitter.split(record.text, dialect.delimiter);
}

Row Rows::keep(CellSplitter& splitter, const Record& record) {
  split(splitter, {record.line, comment_of(record.text).value_or(record.text)});
  return {record, splitter.copy_to(kept_cells_.emplace_back(record.text.size(), ' ').data())};
}

PassedLines Rows::visit(const std::function<bool(const Row&)>& take) const {
  CellSplitter splitter;
  const auto names = std::span(heading).last(std::min(heading.size(), most_repeated_lines));
  PassedLines passed;
  PassedLines pending;  // What follows the last row is no gap.
  Row row{};
  bool is_one_column = false;
  for (Records records = body_; const std::optional<Record> record = records.next();) {
    if (const std::optional<std::string_view> comment = comment_of(record->text)) {
      if (may_be_row(*comment, is_one_column)) passed.commented.add(record->line);
    } else if (std::ranges::any_of(names, [&](const Row& name) { return name.text == record->text; })) {
      passed.headings.add(record->line);
    } else if (const Cells& cells = split(splitter, *record); is_blank(cells)) {
      if ((cells.size() > 1 || is_one_column) && !(is_one_long_row && dialect.delimiter == ' '))
        pending.empty.add(record->line);
    } else {
      if (!is_one_long_row || row.line == 0) row.line = record->line;
      row.text = record->text;
      row.cells = cells;
      is_one_column = cells.size() == 1;
      passed.empty = pending.empty;
      if (!take(row)) break;
    }
  }
  return passed;
}

std::string Rows::describe(Index row, const std::function<std::string(const Row&)>& take) const {
  std::string text;
  visit([&](const Row& found) {
    if (row == 0) text = take(found);
    return row-- > 0;
  });
  return text;
}

}  // namespace argand::io
