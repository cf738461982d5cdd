// The cells of a table, and the numbers in them.
#pragma once

#include <complex>
#include <optional>
#include <string_view>
#include <vector>

namespace argand::io {

enum class DecimalMark : char { point = '.', comma = ',' };

/// The cells of a line, without their quotes and the spaces around them. The delimiter ' ' stands for any run
/// of spaces and tabs.
std::vector<std::string_view> split_cells(std::string_view line, char delimiter);

/// The number that a cell holds if that is the decimal mark. Digits may be grouped in threes by the other
/// mark, a space or an apostrophe, and the exponent may follow Fortran's D. A gap is no number.
std::optional<double> parse_cell(std::string_view cell, DecimalMark mark);

/// The same for a real or a complex number: "1+2j" or "(1+2j)" as in Python, or "1 + 2i".
std::optional<std::complex<double>> parse_complex_cell(std::string_view cell, DecimalMark mark);

/// Real or complex, with either mark.
bool is_number(std::string_view cell);

/// Empty, NaN, or a word by which programs mean no data.
bool is_gap(std::string_view cell);

}  // namespace argand::io
