#include "io/table/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "base/os/numbers.hpp"
#include "base/text.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::size_t count_digits(std::string_view text) {
  return std::ranges::find_if_not(text, is_digit) - text.begin();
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

/// Most cells are as C writes them, but for the mark.
std::optional<double> parse_usual_cell(std::string_view cell, DecimalMark mark) {
  std::array<char, 32> with_point;
  if (mark == DecimalMark::comma) {
    if (cell.size() > with_point.size() || cell.ends_with(',') || cell.find('.') != std::string_view::npos)
      return std::nullopt;
    std::replace_copy(cell.begin(), cell.end(), with_point.begin(), ',', '.');
    cell = {with_point.data(), cell.size()};
  }
  double value = 0;
  const auto [end, error] = os::from_chars(cell.data(), cell.data() + cell.size(), value);
  if (error != std::errc() || end != cell.data() + cell.size() || std::isnan(value)) return std::nullopt;
  return value;
}

}  // namespace

bool ends_as_imaginary(std::string_view text) {
  return text.size() > 1 && (text.back() == 'i' || text.back() == 'j');
}

std::optional<double> parse_cell(std::string_view cell, DecimalMark mark) {
  if (const std::optional<double> value = parse_usual_cell(cell, mark)) return value;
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
