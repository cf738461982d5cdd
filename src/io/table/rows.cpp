// A table's end is the part that is most surely data, so its last lines decide the delimiter and the width.
#include "io/table/rows.hpp"

#include <algorithm>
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

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

/// The text of a comment, or nothing for another line. A spreadsheet's "#N/A" and "#DIV/0!" are cells.
std::optional<std::string_view> comment_of(std::string_view line) {
  line = trim(line);
  if (has_digit(line.substr(0, 1))) return std::nullopt;  // Most lines.
  for (const std::string_view failure :
       {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
    if (line.starts_with(failure)) return std::nullopt;
  }
  for (const std::string_view sign : {"#", "%", "//", "```"}) {
    if (line.starts_with(sign)) return line.substr(sign.size());
  }
  return std::nullopt;
}

bool is_value(std::string_view cell) { return is_number(cell) || is_gap(cell); }
bool is_empty(const Row& row) { return std::ranges::all_of(row.cells, &std::string_view::empty); }

/// True if some delimiter finds a number in it, and it does not start with several words, as a title does.
bool may_be_data(CellSplitter& splitter, std::string_view line) {
  return !comment_of(line) && std::ranges::any_of(delimiters, [&](char delimiter) {
    const Cells& cells = splitter.split(line, delimiter);
    const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) { return is_number(cell); });
    return numbers > 0 && (delimiter != ' ' || is_value(cells.front()) || 2 * numbers >= std::ssize(cells));
  });
}

Lines last_data_lines(CellSplitter& splitter, const Lines& lines) {
  Lines sample;
  for (auto line = lines.rbegin(); line != lines.rend() && sample.size() < sample_size; ++line) {
    if (may_be_data(splitter, *line)) sample.push_back(*line);
  }
  if (sample.empty()) fail(ErrorCode::bad_file, "it is text, but none of its lines is a row of numbers");
  return sample;
}

/// The one that leaves the least text which is no number. It must stand in most of the lines.
char find_delimiter(CellSplitter& splitter, const Lines& sample) {
  char best = ' ';
  std::size_t least_text = SIZE_MAX;
  for (const char delimiter : delimiters) {
    std::size_t divided = 0;
    std::size_t text = 0;
    for (const std::string_view line : sample) {
      const Cells& cells = splitter.split(line, delimiter);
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
bool commas_are_decimal(CellSplitter& splitter, const Lines& lines) {
  std::string_view names;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!may_be_data(splitter, lines[i])) {
      if (!trim(lines[i]).empty() && (!comment_of(lines[i]) || lines[i].find(',') != std::string_view::npos))
        names = lines[i];
      continue;
    }
    const std::size_t columns = names.empty() ? 0 : splitter.split(names, ',').size();
    if (columns == 1 || (columns == 2 && names.find(", ") == std::string_view::npos)) return columns == 1;
    fail(ErrorCode::bad_file, "line {}: {} may be one number or two; give --decimal comma or --decimal point",
         i + 1, quote(trim(lines[i])));
  }
  return false;
}

bool holds_only_comma_numbers(CellSplitter& splitter, const Lines& lines) {
  for (const std::string_view line : lines) {
    const std::string_view text = trim(line);
    const bool is_one = text.find(' ') == std::string_view::npos && parse_cell(text, DecimalMark::comma);
    if (!is_one && may_be_data(splitter, line)) return false;
  }
  return true;
}

/// Finds the most common of some small numbers. Of those that draw, the first to get there wins.
class Vote {
 public:
  void add(std::size_t choice) {
    if (choice >= counts_.size()) counts_.resize(choice + 1);
    if (++counts_[choice] > counts_[winner_]) winner_ = choice;
  }

  [[nodiscard]] std::size_t winner() const { return winner_; }

 private:
  std::vector<std::size_t> counts_;
  std::size_t winner_ = 0;
};

std::size_t first_number(const Cells& cells) {
  return std::find_if(cells.begin(), cells.end(), is_number) - cells.begin();
}

/// Above a short table there may be more settings than it has rows, so only lines as wide as the last count.
std::size_t first_column_of_numbers(CellSplitter& splitter, const Lines& sample, char delimiter) {
  const std::size_t width = splitter.split(sample[0], delimiter).size();
  Vote vote;
  for (const std::string_view line : sample) {
    if (const Cells& cells = splitter.split(line, delimiter); cells.size() == width)
      vote.add(first_number(cells));
  }
  return vote.winner();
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
  if (column > 0 && TimestampParser().parse(row.cells[0]).either()) return true;
  if (!std::ranges::all_of(rest, is_value)) return false;
  if (first_number(row.cells) < row.cells.size()) return is_gap(cell) || has_digit(cell.substr(0, 2));
  return is_gap(cell) && !cell.empty() && cell != "-" && cell != "--";
}

void even_out(std::vector<Row>& body) {
  Vote widths;
  for (const Row& row : body) widths.add(row.cells.size());
  const std::size_t usual = widths.winner();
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

Rows find_rows(std::string& text, std::optional<DecimalMark> mark) {
  CellSplitter splitter;
  const Lines lines = split_lines(text);
  const Lines sample = last_data_lines(splitter, lines);
  Rows rows;
  rows.delimiter = find_delimiter(splitter, sample);
  if (rows.delimiter == ',' && mark != DecimalMark::point && holds_only_comma_numbers(splitter, lines)) {
    rows.commas_are_decimal = !mark && commas_are_decimal(splitter, lines);
    if (mark || rows.commas_are_decimal) rows.delimiter = ';';
  }

  const std::size_t column = first_column_of_numbers(splitter, sample, rows.delimiter);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::optional<std::string_view> comment = comment_of(lines[i]);
    splitter.split(comment.value_or(lines[i]), rows.delimiter);
    Row row{static_cast<Index>(i) + 1, splitter.copy_to(text.data() + (lines[i].data() - text.data()))};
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
