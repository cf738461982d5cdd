// The codecs as source text, for people to read and paste.
#pragma once

#include <string>
#include <string_view>

#include "argand/pack.hpp"
#include "base/integer.hpp"
#include "base/named.hpp"
#include "pack/template.hpp"

namespace argand::pack {

enum class Target { glsl_es100, glsl_es300, glsl_330, hlsl, wgsl, javascript };

inline constexpr Named<Target> target_names[]{{"glsl-es100", Target::glsl_es100},
                                              {"glsl-es300", Target::glsl_es300},
                                              {"glsl-330", Target::glsl_330},
                                              {"hlsl", Target::hlsl},
                                              {"wgsl", Target::wgsl},
                                              {"js", Target::javascript}};

/// The usual stem of the functions' names: `terrain_rgb` for `terrain-rgb`.
std::string identifier(const Format& format);

struct ShaderOptions {
  /// In place of the format's `identifier`.
  std::string stem{};
  /// How many texels side by side make one pixel of the picture. The sampler gives their values as one
  /// vector, so there is none if they hold more than four numbers.
  Index texels_in_pixel = 1;
};

/// A comment that states the format, and the functions `STEM_decode`, `STEM_encode` and `STEM_sample`. GLSL
/// has no `#version` line. Throws `Error` for a range that a shader's floats cannot work in, and for a stem
/// that is no name in every language.
std::string shader_source(const Format& format, Target target, const ShaderOptions& options = {});

// The parts of it. Each is a text with blanks, and fills in those that it uses.

/// In GLSL for `hlsl` and `wgsl` too, but for the one call that reads a texture.
std::string glsl_functions(const Layout& layout, Target target, Index texels_in_pixel, Blanks& blanks);
std::string javascript_functions(const Layout& layout, Index texels_in_pixel, Blanks& blanks);

/// The blanks `helpers`, `decode` and `encode` of those two.
void describe_in_glsl(const EngineLayout& layout, Blanks& blanks);
void describe_in_javascript(const EngineLayout& layout, Blanks& blanks);

inline bool has_sampler(const Layout& layout, Index texels_in_pixel) {
  return layout.channels() * texels_in_pixel <= 4;
}

}  // namespace argand::pack
