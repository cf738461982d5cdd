#pragma once

#include <functional>
#include <string_view>

#include "io/dataset.hpp"

namespace argand::io {

/// Gives `sink`, piece by piece, a table of floats or doubles. One axis has an element a line, under the
/// heading `value` or `real,imag`; two real axes are rows and columns, with no heading. Each number has the
/// fewest digits that read back exactly.
void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink);

}  // namespace argand::io
