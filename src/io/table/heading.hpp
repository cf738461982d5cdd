// The names and units that stand above a table's columns.
#pragma once

#include "io/dataset.hpp"
#include "io/table/rows.hpp"

namespace argand::io {

class Heading {
 public:
  /// The names are the last row that is as wide as the table, or the one before it if that has the units.
  Heading(const Rows& rows, std::size_t width);

  [[nodiscard]] bool has_names() const { return has_names_; }
  const Column& operator[](std::size_t column) const { return columns_[column]; }

  /// "column 2 ('voltage')".
  [[nodiscard]] std::string describe(std::size_t column) const;

  /// By its number from 1, or by its name with or without the unit. Throws `Error`.
  [[nodiscard]] std::size_t find(std::string_view wanted) const;

  /// True for names such as `real` and `imag`, or `I` and `Q`.
  [[nodiscard]] bool names_parts(std::size_t first, std::size_t second) const;

 private:
  std::vector<Column> columns_;
  /// The names as they are written.
  std::vector<std::string_view> cells_;
  bool has_names_ = false;
};

}  // namespace argand::io
