#include "io/table/heading.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/axis/units.hpp"
#include "io/table/lines.hpp"
#include "io/table/time/timestamp.hpp"

namespace argand::io {
namespace {

bool is_bracketed(std::string_view text) {
  return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}

std::string_view without_brackets(std::string_view text) {
  return is_bracketed(text) ? trim(text.substr(1, text.size() - 2)) : text;
}

bool is_unit(std::string_view cell) {
  return is_bracketed(cell) || time_unit(cell) || length_unit(cell) ||
         is_among(cell,
                  "- v mv uv \u00b5v volt volts ma m/s m/s2 m/s^2 pa kpa hpa hz db % \u00b0c degc "
                  "counts");
}

bool holds_units(const Row& row) {
  return std::ranges::any_of(row.cells, is_unit) &&
         std::ranges::none_of(row.cells, [](std::string_view cell) { return speaks_of_time(cell); });
}

/// Spaces also split "time (s)", into two.
Row with_units_joined(Row row) {
  for (std::size_t i = row.cells.size(); i-- > 1;) {
    if (!is_bracketed(row.cells[i]) || is_bracketed(row.cells[i - 1])) continue;
    row.cells[i - 1] = {row.cells[i - 1].data(), row.cells[i].data() + row.cells[i].size()};
    row.cells[i] = {};
  }
  std::erase(row.cells, "");
  return row;
}

/// In "V(out)" and "I(R1)", as circuit simulators write them, the brackets hold a node or a part.
bool names_probe(std::string_view name, std::string_view inside) {
  return is_among(name, "v i vd id ic ib ie is ig ix vm vp vr vi vdb") && !is_unit(inside) &&
         !is_among(inside, "a ua \u00b5a na pa kv");
}

/// "voltage (V)", "x [m]", and for a time also "time_ms", "t/s" and "time in s".
Column split_unit(std::string_view cell) {
  const std::size_t open = cell.find_last_of("([");
  if (open != std::string_view::npos && open > 0 && is_bracketed(cell.substr(open))) {
    const std::string_view inside = without_brackets(cell.substr(open));
    if (cell[open] == '(' && names_probe(cell.substr(0, open), inside)) return {std::string(cell)};
    return {std::string(trim(cell.substr(0, open))), std::string(inside)};
  }
  const std::size_t gap = cell.find_last_of(" _/-");
  if (gap != std::string_view::npos && time_unit(cell.substr(gap + 1)) &&
      speaks_of_time(trim(cell.substr(0, gap)))) {
    return {std::string(trim(cell.substr(0, gap))), std::string(cell.substr(gap + 1))};
  }
  return {std::string(cell)};
}

/// How many cells name columns. Those after them name settings, or comments that no row has.
std::size_t count_names(const Row& row, std::size_t width) {
  std::size_t count = row.filled_width();
  while (count > width &&
         (axis_key(row[count - 1]) || is_among(row[count - 1], "comment comments note notes remark remarks")))
    --count;
  return count;
}

/// As above a last column that is empty.
bool has_one_name_more(const Row& row, std::size_t width) {
  return width > 1 && row.filled_width() == width + 1 && std::ranges::none_of(row.cells, is_number);
}

/// Spaces split "1 Mar 2024" into three columns, which have one name. Returns the names with empty ones
/// added.
Cells spread_over_date(Cells names, const Row& data, std::size_t width) {
  std::string date(data[0]);
  for (std::size_t i = 1; i <= width - names.size(); ++i) date.append(" ").append(data[i]);
  if (TimestampParser().parse(date).either() && (speaks_of_time(names[0]) || is_among(names[0], "date day")))
    names.insert(names.begin() + 1, width - names.size(), "");
  return names;
}

}  // namespace

Heading::Heading(const Rows& rows, std::size_t width) : columns_(width), cells_(width) {
  std::optional<Row> names;
  std::optional<Row> units;
  bool names_settings = false;
  for (const Row& written : rows.heading) {
    const bool by_spaces = rows.dialect.delimiter == ' ';
    const bool is_last = &written == &rows.heading.back();
    Row row = by_spaces ? with_units_joined(written) : written;
    if (by_spaces && row.cells.size() > 1 && row.cells.size() < width)
      row.cells = spread_over_date(row.cells, rows.sample[0], width);
    if (row.cells.size() < width || (axis_key(row[0]) && is_number(row[1]))) continue;
    if (names && !units && (row.filled_width() <= width || names_settings) && holds_units(row)) {
      units = row;
    } else if ((count_names(row, width) == width ||
                (!by_spaces && is_last && has_one_name_more(row, width))) &&
               !(names && is_number(row[width - 1]))) {
      names_settings = row.filled_width() > width;
      names = row;
      units.reset();
    }
  }
  has_names_ = names.has_value();
  for (std::size_t column = 0; names && column < columns_.size(); ++column) {
    cells_[column] = names->cells[column];
    columns_[column] = split_unit(cells_[column]);
    const std::string_view unit = units ? without_brackets(units->cells[column]) : "";
    if (!unit.empty() && unit != "-") columns_[column].unit = unit;
  }
}

std::string Heading::describe(std::size_t column) const {
  return fmt::format("column {}{}", column + 1,
                     cells_[column].empty() ? "" : " (" + quote(cells_[column]) + ")");
}

std::size_t Heading::find(std::string_view wanted) const {
  const std::optional<Index> number = parse_integer(wanted);
  if (number >= 1 && number <= std::ssize(columns_)) return *number - 1;
  for (const bool exactly : {true, false}) {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      for (const std::string_view name : {cells_[column], std::string_view(columns_[column].name)}) {
        if (exactly ? name != wanted : lowercase(name) != lowercase(wanted)) continue;
        found.push_back(column);
        break;
      }
    }
    if (found.size() == 1) return found[0];
    if (found.size() > 1)
      fail(ErrorCode::bad_file, "{} columns are named {}; give a number", found.size(), quote(wanted));
  }
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> names;
  for (const std::string_view cell : std::span(cells_).first(std::min(cells_.size(), most_listed)))
    names.push_back(quote(cell));
  fail(ErrorCode::bad_file, "it has no column {}; they are numbered 1 to {}{}", quote(wanted),
       columns_.size(),
       has_names_ ? fmt::format(", and named {}{}", join_texts(names, ", "),
                                cells_.size() > most_listed ? " and so on" : "")
                  : "");
}

bool Heading::names_parts(std::size_t first, std::size_t second) const {
  return is_among(columns_[first].name + "," + columns_[second].name, "real,imag real,imaginary re,im i,q");
}

}  // namespace argand::io
