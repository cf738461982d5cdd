// The codecs as source text, for people to read and paste.
#pragma once

#include <string>
#include <string_view>

#include "argand/pack.hpp"
#include "base/named.hpp"

namespace argand::pack {

enum class Target { glsl_es100, glsl_es300, glsl_330, javascript };

inline constexpr Named<Target> target_names[]{{"glsl-es100", Target::glsl_es100},
                                              {"glsl-es300", Target::glsl_es300},
                                              {"glsl-330", Target::glsl_330},
                                              {"js", Target::javascript}};

/// The stem of the functions' names: `terrain_rgb` for `terrain-rgb`.
std::string identifier(const Format& format);

/// A comment that states the format, and the functions `STEM_decode`, `STEM_encode` and `STEM_sample`. GLSL
/// has no `#version` line. Throws `Error` for a linear range that GLSL's floats cannot work in.
std::string shader_source(const Format& format, Target target);

/// The functions alone, in one language each. `has_bits` is true for a GLSL that can take a float for its
/// bits.
std::string glsl_functions(const Format& format, bool has_bits);
std::string javascript_functions(const Format& format);

}  // namespace argand::pack
