#pragma once

#include <string>

#include "argand/shape.hpp"
#include "base/integer.hpp"

namespace argand {

/// The most elements in an array: its size in bytes, and small multiples of that, then fit in 63 bits.
inline constexpr Index max_element_count = Index{1} << 54;

/// "(1080, 1920)", for messages.
std::string to_string(const Shape& shape);

using detail::row_major_strides;

}  // namespace argand
