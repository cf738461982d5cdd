// GLSL as HLSL or WGSL, so that a shader's arithmetic is written once.
//
// It is no compiler, and takes only the GLSL that argand itself writes:
//
// - functions, local variables with a first value, `if`, `for` and `? :`, but nothing at the top level
// besides;
// - parentheses wherever bitwise operators, shifts, `&&` and `||` meet, as WGSL demands;
// - shifts by literals or by `uint`s, bit casts of single numbers, and no overloaded function;
// - no number in place of a vector in a built-in function, but for the weight of `mix`.
//
// Both sides of a `? :` are computed. Comments, and words that it does not know, stay as they are.
#pragma once

#include <string>
#include <string_view>

namespace argand::pack {

enum class ShaderLanguage { glsl, hlsl, wgsl };

std::string respell(std::string_view glsl, ShaderLanguage language);

}  // namespace argand::pack
