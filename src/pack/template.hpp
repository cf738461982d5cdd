// Source text with blanks, for the printers of GLSL and JavaScript.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "pack/layout.hpp"

namespace argand::pack {

using Blanks = std::map<std::string, std::string, std::less<>>;

/// Replaces each `@word@` by its entry, which may have blanks of its own.
std::string fill(std::string_view text, const Blanks& blanks);

/// A number with a point or an exponent, so that GLSL takes it for a float.
std::string literal(double value);
/// The shortest one that gives the nearest float.
std::string float_literal(double value);

/// `id`, the stem of the functions' names, and the numbers of the layout as literals.
Blanks blanks_of(const Layout& layout);

}  // namespace argand::pack
