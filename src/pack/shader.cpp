#include "pack/shader.hpp"

#include <fmt/core.h>

#include "pack/template.hpp"

namespace argand::pack {
namespace {

std::string_view instructions(Target target) {
  switch (target) {
    case Target::glsl_es100:
      return "// GLSL ES 1.00, for WebGL 1 and OpenGL ES 2.\n@texture_advice@precision highp float;\n";
    case Target::glsl_es300:
      return "// GLSL ES 3.00, to follow \"#version 300 es\".\n@texture_advice@"
             "precision highp float;\nprecision highp int;\n";
    case Target::glsl_330:
      return "// GLSL 3.30, to follow \"#version 330\".\n@texture_advice@";
    case Target::javascript:
      break;
  }
  return "// JavaScript. Bytes are R, G, B, A, as readPixels gives them. A 2D canvas premultiplies, and so\n"
         "// damages a texel that is not opaque.\n";
}

std::string functions_for(const Format& format, Target target) {
  switch (target) {
    case Target::glsl_es100:
      return glsl_functions(format, false);
    case Target::glsl_es300:
    case Target::glsl_330:
      return glsl_functions(format, true);
    case Target::javascript:
      break;
  }
  return javascript_functions(format);
}

constexpr std::string_view texture_advice =
    "// Upload the texture without premultiplying or colour conversion, and filter it with NEAREST.\n"
    "// Draw encoded values without blending or dithering.\n";

}  // namespace

std::string identifier(const Format& format) { return blanks_of(Layout::of(format)).at("id"); }

std::string shader_source(const Format& format, Target target) {
  return fmt::format("// The format {} holds {}.\n// Its worst error is {}.\n// No data is {}.\n//\n{}\n{}",
                     format.name(), describe_range(format), describe_error(format),
                     Layout::of(format).fixed ? "NaN, stored as a transparent texel" : "NaN",
                     fill(instructions(target), {{"texture_advice", std::string(texture_advice)}}),
                     functions_for(format, target));
}

}  // namespace argand::pack
