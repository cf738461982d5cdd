#include "io/table/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "base/text.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::size_t count_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
}

/// Just past the quote that closes the one at the start, or 0 if there is no such pair.
std::size_t quoted_length(std::string_view text) {
  if (!text.starts_with('"')) return 0;
  for (std::size_t at = 1; (at = text.find('"', at)) != std::string_view::npos; at += 2) {
    if (!text.substr(at).starts_with("\"\"")) return at + 1;
  }
  return 0;
}

/// Moves the whole part of a number from `text` to `plain`, without the marks between its thousands.
void take_whole_part(std::string_view& text, DecimalMark mark, std::string& plain) {
  const auto take = [&](std::size_t skipped, std::size_t digits) {
    plain += text.substr(skipped, digits);
    text.remove_prefix(skipped + digits);
  };
  const std::size_t leading = count_digits(text);
  const bool may_be_grouped = leading >= 1 && leading <= 3 && text[0] != '0';
  take(0, leading);
  if (!may_be_grouped || text.size() < 4) return;
  for (const std::string_view gap :
       {mark == DecimalMark::point ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f"}) {
    if (!text.starts_with(gap)) continue;
    while (text.starts_with(gap) && count_digits(text.substr(gap.size())) == 3) take(gap.size(), 3);
    return;
  }
}

bool ends_as_imaginary(std::string_view text) {
  return text.size() > 1 && (text.back() == 'i' || text.back() == 'j');
}

/// Spaces also split "1 + 2i", into three.
void rejoin_complex(std::vector<std::string_view>& cells) {
  const std::size_t count = cells.size();
  if (count < 3 || !ends_as_imaginary(cells.back()) || (cells[count - 2] != "+" && cells[count - 2] != "-"))
    return;
  cells[count - 3] = {cells[count - 3].data(), cells.back().data() + cells.back().size()};
  cells.resize(count - 2);
}

}  // namespace

std::vector<std::string_view> split_cells(std::string_view line, char delimiter) {
  const bool by_spaces = delimiter == ' ';
  const auto is_delimiter = [&](char letter) { return letter == delimiter || (by_spaces && letter == '\t'); };
  std::vector<std::string_view> cells;
  for (;;) {
    if (by_spaces) line = trim(line);
    while (line.starts_with(' ')) line.remove_prefix(1);
    const auto end = std::find_if(line.begin() + quoted_length(line), line.end(), is_delimiter);
    const std::string_view cell = trim({line.begin(), end});
    const bool is_quoted = !cell.empty() && quoted_length(cell) == cell.size();
    cells.push_back(is_quoted ? trim(cell.substr(1, cell.size() - 2)) : cell);
    if (by_spaces) rejoin_complex(cells);
    if (end == line.end()) return cells;
    line = {end + 1, line.end()};
  }
}

std::optional<double> parse_cell(std::string_view cell, DecimalMark mark) {
  if (double value = 0; mark == DecimalMark::point) {  // Most cells are as C writes them.
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    if (error == std::errc() && end == cell.data() + cell.size() && !std::isnan(value)) return value;
  }
  std::string plain;
  for (const std::string_view sign : {"-", "+", "\u2212"}) {
    if (!cell.starts_with(sign)) continue;
    plain = sign;
    cell.remove_prefix(sign.size());
    break;
  }
  take_whole_part(cell, mark, plain);
  // "1," is a number and a delimiter.
  if (cell.starts_with(static_cast<char>(mark)) && cell != ",") {
    plain += '.';
    cell.remove_prefix(1);
  }
  if (cell.find_first_of(".,") != std::string_view::npos) return std::nullopt;
  for (const char letter : cell) plain += letter == 'D' || letter == 'd' ? 'e' : letter;
  const std::optional<double> value = parse_real(plain);
  return value && !std::isnan(*value) ? value : std::nullopt;
}

std::optional<std::complex<double>> parse_complex_cell(std::string_view cell, DecimalMark mark) {
  if (const std::optional<double> value = parse_cell(cell, mark)) return *value;
  if (cell.starts_with('(') && cell.ends_with(')')) cell = trim(cell.substr(1, cell.size() - 2));
  if (!ends_as_imaginary(cell)) return std::nullopt;
  cell.remove_suffix(1);
  if (const std::optional<double> imaginary = parse_cell(cell, mark)) return std::complex(0.0, *imaginary);
  // One sign joins the parts. A number has at most two of its own.
  std::size_t at = 0;
  for (int tries = 0; tries < 2 && (at = cell.find_first_of("+-", at + 1)) != std::string_view::npos;
       ++tries) {
    const std::optional<double> real = parse_cell(trim(cell.substr(0, at)), mark);
    const std::optional<double> imaginary = parse_cell(trim(cell.substr(at + 1)), mark);
    if (real && imaginary) return std::complex(*real, cell[at] == '-' ? -*imaginary : *imaginary);
  }
  return std::nullopt;
}

bool is_number(std::string_view cell) {
  return parse_complex_cell(cell, DecimalMark::point) || parse_complex_cell(cell, DecimalMark::comma);
}

bool is_gap(std::string_view cell) {
  constexpr std::array<std::string_view, 11> words{"",     "nan",  "-nan", "na", "n/a", "#n/a",
                                                   "<na>", "null", "none", "-",  "--"};
  return cell.size() <= 4 && std::ranges::count(words, lowercase(cell)) > 0;
}

}  // namespace argand::io
