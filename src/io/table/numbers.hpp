// The numbers in the chosen columns of a table.
#pragma once

#include "io/table/census.hpp"
#include "io/table/heading.hpp"

namespace argand::io {

struct RowRange {
  [[nodiscard]] Index size() const { return end - first; }

  Index first;
  Index end;
};

struct NumberChoice {
  const std::vector<std::size_t>& columns;
  RowRange rows;
  DecimalMark mark;
  bool allows_gaps;
};

/// With the names of the columns, their resolution, and a remark on gaps. Throws `Error` for a faulty cell.
Dataset read_numbers(const Rows& rows, const Census& census, const Heading& heading,
                     const NumberChoice& choice);

/// "line 3, column 2 ('b'): '5O'".
std::string describe_cell(const Heading& heading, const Row& row, std::size_t column);

}  // namespace argand::io
