#pragma once

#include <string_view>

#include "base/file.hpp"

namespace argand::test {

/// Gives the bytes to the parser whose folder in `corpus` has that name. Returns false if it refuses them
/// with an `Error`. Any other exception is a fault, and so is a result that breaks the parser's promises.
bool parse(std::string_view parser, Bytes input);

}  // namespace argand::test
