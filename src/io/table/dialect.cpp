// A table's end is the part that is most surely data, so its last lines decide the delimiter.
#include "io/table/dialect.hpp"

#include <algorithm>
#include <deque>
#include <span>

#include "base/error.hpp"
#include "io/axis/units.hpp"
#include "io/table/lines.hpp"
#include "io/table/time/timestamp.hpp"
#include "io/table/vote.hpp"

namespace argand::io {
namespace {

using Lines = std::vector<std::string_view>;

/// Enough lines to outvote a footer, and few enough to try each delimiter on.
constexpr std::size_t sample_size = 64;
constexpr std::size_t longest_footer = 4096;
constexpr std::size_t longest_sample_line = 4096;

/// In the order that settles a draw.
constexpr std::string_view delimiters = "\t;|, ";

bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

bool is_value(std::string_view cell) { return is_number(cell) || is_gap(cell); }
bool is_stamp(std::string_view cell) { return TimestampParser().parse(cell).either().has_value(); }

/// The start of a long line, in whole cells.
std::string_view shortened(std::string_view line) {
  if (line.size() <= longest_sample_line) return line;
  line = line.substr(0, longest_sample_line);
  for (const char delimiter : delimiters) {
    if (const std::size_t last = line.rfind(delimiter); last != std::string_view::npos)
      return line.substr(0, last);
  }
  return line;
}

/// True if some delimiter finds a number in it, and it does not start with several words, as a title does.
bool may_be_data(CellSplitter& splitter, std::string_view line) {
  return !comment_of(line) && std::ranges::any_of(delimiters, [&](char delimiter) {
    const Cells& cells = splitter.split(shortened(line), delimiter);
    const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) { return is_number(cell); });
    return numbers > 0 && (delimiter != ' ' || is_value(cells.front()) || is_stamp(cells.front()) ||
                           2 * numbers >= std::ssize(cells));
  });
}

Lines last_data_lines(CellSplitter& splitter, Records records) {
  std::deque<std::string_view> last;
  while (const std::optional<Record> record = records.next()) {
    if (trim(record->text).empty() || comment_of(record->text)) continue;
    last.push_back(record->text);
    if (last.size() > longest_footer) last.pop_front();
  }
  Lines sample;
  for (auto line = last.rbegin(); line != last.rend() && sample.size() < sample_size; ++line) {
    if (may_be_data(splitter, *line)) sample.push_back(shortened(*line));
  }
  if (sample.empty()) fail_without_numbers();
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
bool commas_are_decimal(CellSplitter& splitter, Records records) {
  std::string_view names;
  while (const std::optional<Record> record = records.next()) {
    const std::string_view line = record->text;
    if (!may_be_data(splitter, line)) {
      if (!trim(line).empty() && (!comment_of(line) || line.find(',') != std::string_view::npos))
        names = line;
      continue;
    }
    const std::size_t columns = names.empty() ? 0 : splitter.split(shortened(names), ',').size();
    if (columns == 1 || (columns == 2 && names.find(", ") == std::string_view::npos)) return columns == 1;
    fail(ErrorCode::bad_file, "line {}: {} may be one number or two; give --decimal comma or --decimal point",
         record->line, quote(trim(line)));
  }
  return false;
}

bool holds_only_comma_numbers(CellSplitter& splitter, Records records) {
  while (const std::optional<Record> record = records.next()) {
    const std::string_view text = trim(record->text);
    const bool is_one = text.find(' ') == std::string_view::npos && parse_cell(text, DecimalMark::comma);
    if (!is_one && may_be_data(splitter, text)) return false;
  }
  return true;
}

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
bool is_numbered_heading(const Cells& cells) {
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (cells[i] != std::to_string(i - 1)) return false;
  }
  return cells.size() > 1 && cells[0].empty();
}

/// "#N/A", "#DIV/0!", "#WERT!", or the "####" of a narrow column with more cells after it.
bool starts_with_failure(std::string_view line) {
  const std::string_view cell = line.substr(0, line.find_first_of(delimiters));
  if (cell.size() < 3 || cell[0] != '#') return false;
  if (cell.find_first_not_of('#') == std::string_view::npos) {
    const std::string_view rest = line.substr(cell.size());
    return has_digit(rest) && rest.find_first_not_of("0123456789eE+-.,;|#\t ") == std::string_view::npos;
  }
  return cell == "#N/A" || cell == "#NV" ||
         (cell[1] >= 'A' && cell[1] <= 'Z' && (cell.ends_with('!') || cell.ends_with('?')));
}

}  // namespace

bool Dialect::starts_body(const Cells& cells) const {
  if (cells.size() <= first_column || std::ranges::all_of(cells, &std::string_view::empty) ||
      is_numbered_heading(cells))
    return false;
  const bool is_setting = has_margin
                              ? !cells[0].empty() && !has_digit(cells[0].substr(0, 1)) && !is_stamp(cells[0])
                              : first_column < 2 && axis_key(cells[0]);
  if (is_setting) return false;
  const std::string_view cell = cells[first_column];
  if (is_number(cell) || cell.starts_with('#')) return true;
  if (first_column > 0 && is_stamp(cells[0])) return true;
  if (!std::ranges::all_of(std::span(cells).subspan(first_column + 1), is_value)) return false;
  if (first_number(cells) < cells.size()) return is_gap(cell) || has_digit(cell.substr(0, 2));
  return is_gap(cell) && !cell.empty() && cell != "-" && cell != "--";
}

Dialect find_dialect(const Records& records, std::optional<DecimalMark> mark) {
  CellSplitter splitter;
  const Lines sample = last_data_lines(splitter, records);
  Dialect dialect{find_delimiter(splitter, sample)};
  if (dialect.delimiter == ',' && mark != DecimalMark::point && holds_only_comma_numbers(splitter, records)) {
    dialect.commas_are_decimal = !mark && commas_are_decimal(splitter, records);
    if (mark || dialect.commas_are_decimal) dialect.delimiter = ';';
  }
  dialect.first_column = first_column_of_numbers(splitter, sample, dialect.delimiter);
  const std::string_view first_cell = splitter.split(sample[0], dialect.delimiter)[0];
  dialect.has_margin = dialect.first_column == 1 && (first_cell.empty() || is_stamp(first_cell));
  return dialect;
}

std::optional<std::string_view> comment_of(std::string_view line) {
  line = trim(line);
  if (has_digit(line.substr(0, 1)) || starts_with_failure(line)) return std::nullopt;
  for (const std::string_view sign : {"#", "%", "//", "```"}) {
    if (line.starts_with(sign)) return line.substr(sign.size());
  }
  return std::nullopt;
}

void fail_without_numbers() {
  fail(ErrorCode::bad_file, "it is text, but none of its lines is a row of numbers");
}

}  // namespace argand::io
