#pragma once

#include <functional>
#include <string_view>

#include "io/dataset.hpp"

namespace argand::io {

/// Gives `sink`, piece by piece, a table of floats or doubles with one element a line, under the heading
/// `value` or `real,imag`. Each number has the fewest digits that read back exactly.
void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink);

}  // namespace argand::io
