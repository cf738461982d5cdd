// The numbers in the cells of a table.
#pragma once

#include <complex>
#include <optional>
#include <string_view>

namespace argand::io {

enum class DecimalMark : char { point = '.', comma = ',' };

/// The number that a cell holds if that is the decimal mark. Digits may be grouped in threes by the other
/// mark, a space or an apostrophe, and the exponent may follow Fortran's D. A gap is no number.
std::optional<double> parse_cell(std::string_view cell, DecimalMark mark);

/// The same for a real or a complex number: "1+2j" or "(1+2j)" as in Python, or "1 + 2i".
std::optional<std::complex<double>> parse_complex_cell(std::string_view cell, DecimalMark mark);

/// "2i" or "2j", whatever stands before the letter.
bool ends_as_imaginary(std::string_view text);

/// Real or complex, with either mark.
bool is_number(std::string_view cell);

/// Empty, NaN, or a word by which programs mean no data.
bool is_gap(std::string_view cell);

}  // namespace argand::io
