#include "cli/signal/tables.hpp"

#include <cmath>

#include "base/layout.hpp"
#include "cli/shell/precision.hpp"

namespace argand::cli {

io::Dataset table_of(const std::vector<TableColumn>& columns) {
  const Index rows = std::ssize(columns[0].cells);
  io::Dataset table = io::Dataset::of<double>({rows, std::ssize(columns)});
  for (const TableColumn& column : columns) {
    copy_strided({rows}, sizeof(double), column.cells.data(), {1},
                 &table.span<double>()[table.columns.size()], {std::ssize(columns)});
    table.columns.push_back(column.heading);
  }
  return table;
}

void require_finite_power(const std::vector<double>& powers) {
  if (std::ranges::all_of(powers, [](double power) { return std::isfinite(power); })) return;
  fail(ErrorCode::unsupported, "the power is too large for its precision; give {} f64, or scale the input",
       precision_option.name);
}

}  // namespace argand::cli
