#include "io/table/heading.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// `words` has a space between each two.
bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), lowercase(word)) > 0;
}

bool is_bracketed(std::string_view text) {
  return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}

std::string_view without_brackets(std::string_view text) {
  return is_bracketed(text) ? trim(text.substr(1, text.size() - 2)) : text;
}

bool is_unit(std::string_view cell) {
  return is_bracketed(cell) || seconds_in(cell) ||
         is_among(cell,
                  "- v mv uv \u00b5v volt volts ma m mm cm km m/s m/s2 m/s^2 pa kpa hpa hz db % \u00b0c degc "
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

/// "voltage (V)", "x [m]", and for a time also "time_ms", "t/s" and "time in s".
Column split_unit(std::string_view cell) {
  const std::size_t open = cell.find_last_of("([");
  if (open != std::string_view::npos && open > 0 && is_bracketed(cell.substr(open))) {
    return {std::string(trim(cell.substr(0, open))), std::string(without_brackets(cell.substr(open)))};
  }
  const std::size_t gap = cell.find_last_of(" _/-");
  if (gap != std::string_view::npos && seconds_in(cell.substr(gap + 1)) &&
      speaks_of_time(trim(cell.substr(0, gap)))) {
    return {std::string(trim(cell.substr(0, gap))), std::string(cell.substr(gap + 1))};
  }
  return {std::string(cell)};
}

}  // namespace

std::optional<double> seconds_in(std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, double>, 8> units{
      {{"ps", 1e-12},
       {"ns nanosecond nanoseconds", 1e-9},
       {"us \u00b5s \u03bcs usec micros microsecond microseconds", 1e-6},
       {"ms msec millis millisecond milliseconds", 1e-3},
       {"s sec secs second seconds", 1},
       {"min mins minute minutes", 60},
       {"h hr hour hours", 3600},
       {"d day days", 86400}}};
  for (const auto& [words, seconds] : units) {
    if (is_among(unit, words)) return seconds;
  }
  return std::nullopt;
}

bool speaks_of_time(std::string_view name) {
  const std::string lower = lowercase(name);
  const auto first_word = std::string_view(lower).substr(0, lower.find_first_of(" _/-.(["));
  return is_among(first_word, "t time times timestamp datetime elapsed zeit temps tiempo tempo tijd") ||
         lower.ends_with(" time") || lower.ends_with("_time");
}

Heading::Heading(const Rows& rows) : columns_(rows.body[0].cells.size()), cells_(columns_.size()) {
  std::optional<Row> names;
  std::optional<Row> units;
  for (const Row& written : rows.heading) {
    const Row row = rows.delimiter == ' ' ? with_units_joined(written) : written;
    if (row.cells.size() < columns_.size() || row.filled_width() > columns_.size()) continue;
    if (names && !units && holds_units(row)) {
      units = row;
    } else if (row.filled_width() == columns_.size() &&
               !(names && is_number(row.cells[columns_.size() - 1]))) {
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
