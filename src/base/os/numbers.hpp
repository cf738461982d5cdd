#pragma once

#include <charconv>

namespace argand::os {

/// `std::from_chars` for a `double`, which the C++ library of macOS lacks. Nothing in WebAssembly reads text.
std::from_chars_result from_chars(const char* first, const char* last, double& value);

}  // namespace argand::os
