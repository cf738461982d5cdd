#pragma once

#include <functional>
#include <string_view>

#include "io/dataset.hpp"

namespace argand::io {

/// Gives `sink`, piece by piece, a table of floats or doubles, each with the fewest digits that read back
/// exactly. The heading has the names of the columns; without them it is `value` or `real,imag` for one axis,
/// and a grid has none. A start adds a column for the axis. `rows_before` were written by earlier calls.
void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink, Index rows_before = 0);

}  // namespace argand::io
