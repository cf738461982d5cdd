// Numbers and lists as people type them. None of this depends on the locale.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/shape.hpp"

namespace argand {

/// The pieces between separators, without the spaces around them. An empty text has none.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The number that is the whole text. It may have a plus sign or a typographic minus.
std::optional<Index> parse_integer(std::string_view text);
std::optional<double> parse_real(std::string_view text);

/// "1080,1920", or "(1080, 1920)" as Python prints it.
std::optional<Shape> parse_integers(std::string_view text, char separator);

}  // namespace argand
