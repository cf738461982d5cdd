#include "io/table/settings.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// No setting is longer, with its value and unit.
constexpr std::size_t longest_setting = 100;

/// Settings stand among the first cells of a row.
constexpr std::size_t most_setting_cells = 256;

struct Statement {
  AxisKey key;
  std::string_view name;
  /// All that follows the name: "2.5 kHz".
  std::string_view value;
  /// From the name's brackets, or from the cell after the value.
  std::string_view unit;
  Index line;
};

std::string_view stripped(std::string_view text) {
  constexpr std::string_view marks = " \t:=,;\"";
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

/// The longest key that starts the text.
std::optional<Statement> statement_in(std::string_view text, Index line) {
  text = stripped(text.substr(0, longest_setting));
  for (std::size_t end = text.size(); end > 0; --end) {
    if (end < text.size() && std::string_view(" \t:=,;\"([_").find(text[end]) == std::string_view::npos)
      continue;
    const std::optional<AxisKey> key = axis_key(text.substr(0, end));
    if (!key) continue;
    Statement found{*key, stripped(text.substr(0, end)), trim(text.substr(end)), "", line};
    if (found.value.find_first_of("([_") == 0) {
      const std::size_t close = std::min(found.value.find_first_of(")]:=, \t"), found.value.size());
      found.unit = found.value.substr(1, close - 1);
      found.value.remove_prefix(std::min(close + 1, found.value.size()));
    }
    found.value = stripped(found.value);
    return found;
  }
  return std::nullopt;
}

/// "fs = 100 Hz, gain = 2" has two.
void find_in_prose(const Row& row, std::vector<Statement>& found) {
  std::string_view text = comment_of(row.text).value_or(row.text).substr(0, 4 * longest_setting);
  for (;;) {
    const std::size_t end = std::min({text.find(", "), text.find("; "), text.size()});
    std::optional<Statement> statement = statement_in(text.substr(0, end), row.line);
    if (statement && statement->value.empty()) statement = statement_in(text, row.line);
    if (statement) found.push_back(*statement);
    if (end == text.size()) return;
    text.remove_prefix(end + 1);
  }
}

void find_in_cells(const Row& row, const Row* below, std::vector<Statement>& found) {
  for (std::size_t i = 0; i < std::min(row.cells.size(), most_setting_cells); ++i) {
    std::optional<Statement> statement = is_number(row[i]) ? std::nullopt : statement_in(row[i], row.line);
    if (!statement) continue;
    const bool takes_number = statement->key != AxisKey::axis_unit && statement->key != AxisKey::value_unit;
    if (statement->value.empty() && takes_number && below != nullptr && is_number((*below)[i]) &&
        !is_number(row[i + 1])) {
      statement->value = (*below)[i];
      statement->line = below->line;
    } else if (statement->value.empty()) {
      statement->value = row[i + 1];
      if (statement->unit.empty() && (time_unit(row[i + 2]) || hertz_in(row[i + 2])))
        statement->unit = row[i + 2];
    }
    found.push_back(*statement);
  }
}

std::vector<Statement> statements_of(const Rows& rows) {
  std::vector<Statement> found;
  for (const Row& row : rows.heading) {
    find_in_cells(row, &row == &rows.heading.back() ? nullptr : &row + 1, found);
    find_in_prose(row, found);
  }
  for (const Row& row :
       std::span(rows.sample).first(std::min<std::size_t>(rows.sample.size(), most_side_rows)))
    find_in_cells(row, nullptr, found);
  return found;
}

/// Takes the number from the value, and leaves the unit.
std::optional<double> take_number(Statement& statement, DecimalMark mark) {
  std::string_view digits = statement.value.substr(0, statement.value.find_first_not_of("0123456789+-.,eE"));
  digits = digits.substr(0, digits.find_last_of("0123456789") + 1);
  const std::string_view rest = stripped(statement.value.substr(digits.size()));
  if (!rest.empty()) statement.unit = rest.substr(0, rest.find_first_of(" \t,;"));
  const std::optional<double> number = parse_cell(digits, mark);
  return number ? number
                : parse_cell(digits, mark == DecimalMark::point ? DecimalMark::comma : DecimalMark::point);
}

}  // namespace

Settings::Settings(const Rows& rows, DecimalMark mark) {
  std::optional<AxisUnit> start_unit;
  std::optional<AxisUnit> step_unit;
  for (Statement statement : statements_of(rows)) {
    if (statement.value.empty()) continue;
    if (statement.key == AxisKey::axis_unit)
      unit = axis_unit(statement.value.substr(0, statement.value.find_first_of(",;\t")));
    if (statement.key == AxisKey::value_unit)
      value_unit = statement.value.substr(0, statement.value.find_first_of(",;\t"));
    const std::optional<double> number = take_number(statement, mark);
    if (!number || !std::isfinite(*number)) continue;
    const bool has_unit = !statement.unit.empty();
    const std::optional<AxisUnit> own =
        time_unit(statement.unit) ? time_unit(statement.unit) : length_unit(statement.unit);
    if (statement.key == AxisKey::start && (own || !has_unit)) {
      start = *number;
      start_unit = own;
    }
    // These may be the rate or the interval of anything.
    if (step || *number <= 0 || (!has_unit && is_among(statement.name, "rate interval sr"))) continue;
    if (statement.key == AxisKey::step && (own || !has_unit)) {
      step = *number;
      step_unit = own;
    } else if (statement.key == AxisKey::rate && (hertz_in(statement.unit) || !has_unit)) {
      step = 1 / (*number * hertz_in(statement.unit).value_or(1));
      step_unit = AxisUnit{"s"};
    }
    if (step) line = statement.line;
  }
  if (step_unit && (!unit || unit->name != step_unit->name)) unit = AxisUnit{step_unit->name};
  if (step && step_unit) *step *= step_unit->scale / unit->scale;
  if (start_unit) start *= start_unit->scale / (unit ? unit->scale : 1);
}

}  // namespace argand::io
