// A table's end is the part that is most surely data, so its last lines decide the delimiter and the width.
#include "io/table/rows.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "base/error.hpp"
#include "io/table/lines.hpp"
#include "io/table/timestamp.hpp"

namespace argand::io {
namespace {

using Lines = std::vector<std::string_view>;

/// Enough lines to outvote a footer, and few enough to try each delimiter on.
constexpr std::size_t sample_size = 64;

/// In the order that settles a draw.
constexpr std::string_view delimiters = "\t;|, ";

/// The text of a comment, or nothing for another line. A spreadsheet's "#N/A" and "#DIV/0!" are cells.
std::optional<std::string_view> comment_of(std::string_view line) {
  line = trim(line);
  for (const std::string_view failure :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (line.starts_with(failure)) return std::nullopt;
  }
  for (const std::string_view sign : {"#", "%", "//", "```"}) {
    if (line.starts_with(sign)) return line.substr(sign.size());
  }
  return std::nullopt;
}

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }
bool is_value(std::string_view cell) { return is_number(cell) || is_gap(cell); }
bool is_empty(const Row& row) { return std::ranges::all_of(row.cells, &std::string_view::empty); }

/// True if some delimiter finds a number in it, and it does not start with several words, as a title does.
bool may_be_data(std::string_view line) {
  return !comment_of(line) && std::ranges::any_of(delimiters, [&](char delimiter) {
    const std::vector<std::string_view> cells = split_cells(line, delimiter);
    const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) { return is_number(cell); });
    return numbers > 0 && (delimiter != ' ' || is_value(cells.front()) || 2 * numbers >= std::ssize(cells));
  });
}

Lines last_data_lines(const Lines& lines) {
  Lines sample;
  for (auto line = lines.rbegin(); line != lines.rend() && sample.size() < sample_size; ++line) {
    if (may_be_data(*line)) sample.push_back(*line);
  }
  if (sample.empty()) fail(ErrorCode::bad_file, "it is text, but none of its lines is a row of numbers");
  return sample;
}

/// The one that leaves the least text which is no number. It must stand in most of the lines.
char find_delimiter(const Lines& sample, std::string_view candidates) {
  char best = ' ';
  std::size_t least_text = SIZE_MAX;
  for (const char delimiter : candidates) {
    std::size_t divided = 0;
    std::size_t text = 0;
    for (const std::string_view line : sample) {
      const std::vector<std::string_view> cells = split_cells(line, delimiter);
      divided += cells.size() > 1 ? 1 : 0;
      for (const std::string_view cell : cells) {
        if (!is_value(cell)) text += cell.size() - std::ranges::count(cell, ' ');
      }
    }
    if (delimiter != ' ' && 2 * divided < sample.size()) continue;
    // Spaces also split dates and names, so they must explain all, or stand alone.
    if (text >= least_text || (delimiter == ' ' && text > 0 && least_text != SIZE_MAX)) continue;
    best = delimiter;
    least_text = text;
  }
  return best;
}

/// Where every line is like "12,5": whether that is one number. Only a row of names can tell.
bool commas_are_decimal(const Lines& lines) {
  std::string_view names;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!may_be_data(lines[i])) {
      if (!trim(lines[i]).empty() && (!comment_of(lines[i]) || lines[i].find(',') != std::string_view::npos))
        names = lines[i];
      continue;
    }
    const std::size_t columns = names.empty() ? 0 : split_cells(names, ',').size();
    if (columns == 1 || (columns == 2 && names.find(", ") == std::string_view::npos)) return columns == 1;
    fail(ErrorCode::bad_file, "line {}: {} may be one number or two; give --decimal comma or --decimal point",
         i + 1, quote(trim(lines[i])));
  }
  return false;
}

bool is_one_comma_number(std::string_view line) {
  return comment_of(line) || !may_be_data(line) ||
         (trim(line).find(' ') == std::string_view::npos && parse_cell(trim(line), DecimalMark::comma));
}

/// The most common result of `property` among the rows.
template <class Property>
std::size_t commonest(std::span<const Row> rows, const Property& property) {
  std::map<std::size_t, std::size_t> counts;
  std::size_t best = property(rows.front());
  for (const Row& row : rows) {
    const std::size_t result = property(row);
    if (++counts[result] > counts[best]) best = result;
  }
  return best;
}

std::size_t first_number(const Row& row) {
  return std::ranges::find_if(row.cells, [](std::string_view cell) { return is_number(cell); }) -
         row.cells.begin();
}

/// pandas writes ",0,1,2" above a frame without names.
bool is_numbered_heading(const Row& row) {
  for (std::size_t i = 1; i < row.cells.size(); ++i) {
    if (row.cells[i] != std::to_string(i - 1)) return false;
  }
  return row.cells.size() > 1 && row.cells[0].empty();
}

/// `column` is the first that holds numbers. A mistyped number, or a spreadsheet's error, starts the data
/// too, so that it is reported and not passed over.
bool starts_body(const Row& row, std::size_t column) {
  if (row.cells.size() <= column || is_empty(row) || is_numbered_heading(row)) return false;
  const std::string_view cell = row.cells[column];
  const auto rest = std::span(row.cells).subspan(column + 1);
  if (is_number(cell) || cell.starts_with('#')) return true;
  if (column > 0 && (parse_timestamp(row.cells[0], DateOrder::day_first) ||
                     parse_timestamp(row.cells[0], DateOrder::month_first)))
    return true;
  if (!std::ranges::all_of(rest, is_value)) return false;
  if (first_number(row) < row.cells.size()) return is_gap(cell) || has_digit(cell.substr(0, 2));
  return is_gap(cell) && !cell.empty() && cell != "-" && cell != "--";
}

void even_out(std::vector<Row>& body) {
  const std::size_t usual = commonest(body, [](const Row& row) { return row.cells.size(); });
  std::size_t width = 0;
  for (const Row& row : body) width = std::max(width, std::min(row.filled_width(), usual));
  for (Row& row : body) {
    if (row.cells.size() < width || row.filled_width() > width) {
      const std::size_t count = std::max(row.filled_width(), std::min(row.cells.size(), width));
      fail(ErrorCode::bad_file, "line {} has {} cell{}, from {} on, where the other rows have {}", row.line,
           count, count == 1 ? "" : "s", quote(row.cells[0]), width);
    }
    row.cells.resize(width);
  }
}

}  // namespace

std::size_t Row::filled_width() const {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

Rows find_rows(std::string_view text, std::optional<DecimalMark> mark) {
  const Lines lines = split_lines(text);
  const Lines sample = last_data_lines(lines);
  Rows rows;
  rows.delimiter = find_delimiter(sample, delimiters);
  if (rows.delimiter == ',' && mark != DecimalMark::point &&
      std::ranges::all_of(lines, is_one_comma_number)) {
    rows.commas_are_decimal = !mark && commas_are_decimal(lines);
    if (mark || rows.commas_are_decimal) rows.delimiter = ';';
  }

  std::vector<Row> last_rows;
  for (const std::string_view line : sample) last_rows.push_back({0, split_cells(line, rows.delimiter)});
  // Above a short table there may be more settings than it has rows.
  std::erase_if(last_rows,
                [width = last_rows[0].cells.size()](const Row& row) { return row.cells.size() != width; });
  const std::size_t column = commonest(last_rows, first_number);

  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::optional<std::string_view> comment = comment_of(lines[i]);
    Row row{static_cast<Index>(i) + 1, split_cells(comment.value_or(lines[i]), rows.delimiter)};
    if (rows.body.empty() && (comment || !starts_body(row, column))) {
      if (!is_empty(row)) rows.heading.push_back(std::move(row));
    } else if (comment) {
      continue;
    } else if (!is_empty(row)) {
      rows.body.push_back(std::move(row));
    } else if (row.cells.size() > 1 || rows.body.back().cells.size() == 1) {
      rows.empty_lines.push_back(row.line);
    }
  }
  if (rows.body.empty()) fail(ErrorCode::bad_file, "it is text, but none of its lines is a row of numbers");
  std::erase_if(rows.empty_lines, [&](Index line) { return line > rows.body.back().line; });
  even_out(rows.body);
  return rows;
}

}  // namespace argand::io
