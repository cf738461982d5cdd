#include "io/table/numbers.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "io/axis/times.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

class CellReader {
 public:
  CellReader(const Heading& heading, const NumberChoice& choice) : heading_(heading), choice_(choice) {}

  std::complex<double> read(const Row& row, std::size_t column) {
    const std::string_view cell = row[column];
    if (const auto value = parse_complex_cell(cell, choice_.mark)) {
      if (!choice_.allows_gaps && (std::isinf(value->real()) || std::isinf(value->imag())))
        refuse(row, column, "is not a finite number");
      return *value;
    }
    if (is_number(cell))
      refuse(row, column,
             fmt::format("is no number where the decimal mark is '{}'", static_cast<char>(choice_.mark)));
    if (!is_gap(cell)) refuse(row, column, "is not a number");
    if (!choice_.allows_gaps) refuse(row, column, "is a gap in the numbers");
    gaps.add(row.line);
    return NAN;
  }

  LineTally gaps;

 private:
  [[noreturn]] void refuse(const Row& row, std::size_t column, std::string_view reason) const {
    fail(ErrorCode::bad_file, "{} {}", describe_cell(heading_, row, column), reason);
  }

  const Heading& heading_;
  const NumberChoice& choice_;
};

/// The worth of the last printed digit, in the coarsest column.
double resolution_of(const Rows& rows, const NumberChoice& choice) {
  double coarsest = 0;
  for (const std::size_t column : choice.columns) {
    PrintedDigits digits;
    double largest = 0;
    for (const Row& row : rows.sample) {
      const std::optional<double> value = parse_cell(row[column], choice.mark);
      if (!value || std::isinf(*value)) continue;
      digits.add(row[column]);
      largest = std::max(largest, std::abs(*value));
    }
    coarsest = std::max(coarsest, digits.quantum(largest));
  }
  return coarsest;
}

}  // namespace

Dataset read_numbers(const Rows& rows, const Census& census, const Heading& heading,
                     const NumberChoice& choice) {
  const std::vector<std::size_t>& columns = choice.columns;
  const bool is_complex =
      std::ranges::any_of(columns, [&](std::size_t column) { return census.columns[column].has_imaginary; });
  Dataset data(series_shape(choice.rows.size(), std::ssize(columns)), number_of<double>, is_complex);
  CellReader reader(heading, choice);
  auto target = data.span<double>().begin();
  Index index = 0;
  rows.visit([&](const Row& row) {
    if (index++ < choice.rows.first) return true;
    for (const std::size_t column : columns) {
      const std::complex<double> value = reader.read(row, column);
      *target++ = value.real();
      if (is_complex) *target++ = value.imag();
    }
    return index < choice.rows.end;
  });
  data.resolution = resolution_of(rows, choice);
  if (reader.gaps.count > 0)
    data.remarks.push_back(fmt::format("gaps are read as no data: {}, the first on line {}",
                                       reader.gaps.count, reader.gaps.first));
  if (!is_complex && columns.size() == 2 && heading.names_parts(columns[0], columns[1]))
    return std::move(data).reshaped({choice.rows.size()}, true);
  if (heading.has_names()) {
    for (const std::size_t column : columns) data.columns.push_back(heading[column]);
  }
  return data;
}

std::string describe_cell(const Heading& heading, const Row& row, std::size_t column) {
  return fmt::format("line {}, {}: {}", row.line, heading.describe(column), quote(row[column]));
}

}  // namespace argand::io
