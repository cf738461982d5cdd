#include "pack/shader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "pack/respell.hpp"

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
    case Target::hlsl:
      return "// HLSL, for shader model 4 and later.\n@texture_advice@";
    case Target::wgsl:
      return "// WGSL, for WebGPU.\n@texture_advice@";
    case Target::javascript:
      break;
  }
  return "// JavaScript. Bytes are R, G, B, A, as readPixels gives them. A 2D canvas premultiplies, and so\n"
         "// damages a texel that is not opaque.\n";
}

constexpr std::string_view texture_advice =
    "// Upload the texture without premultiplying or colour conversion, and filter it with NEAREST.\n"
    "// Draw encoded values without blending or dithering.\n";

std::string_view no_data(const Layout& layout) {
  if (layout.engine) return "It cannot mark missing data.";
  return layout.fixed ? "No data is NaN, stored as a transparent texel." : "No data is NaN.";
}

std::string pixel_note(const Layout& layout, Index texels) {
  if (texels == 1) return "";
  return fmt::format("// Each pixel is {} texels side by side{}.\n", texels,
                     has_sampler(layout, texels) ? "" : ", which is too many for a sampler");
}

/// GLSL reserves names that start with gl_ or hold two underscores together.
void check_stem(const std::string& stem) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::string start = stem + "_";
  const bool is_plain = start.find_first_not_of(std::string(letters) + "0123456789_") == std::string::npos &&
                        letters.find(start[0]) != std::string::npos;
  if (is_plain && start.find("__") == std::string::npos && !start.starts_with("gl_") &&
      !start.starts_with("webgl_"))
    return;
  fail(ErrorCode::invalid_argument,
       "'{}' cannot start a function's name: take a letter, and then letters, digits and single underscores, "
       "but not gl or webgl",
       stem);
}

}  // namespace

std::string identifier(const Format& format) { return blanks_of(Layout::of(format)).at("id"); }

std::string shader_source(const Format& format, Target target, const ShaderOptions& options) {
  const Layout& layout = Layout::of(format);
  Blanks blanks = blanks_of(layout);
  const std::string functions = target == Target::javascript
                                    ? javascript_functions(layout, options.texels_in_pixel, blanks)
                                    : glsl_functions(layout, target, options.texels_in_pixel, blanks);
  if (!options.stem.empty()) {
    check_stem(options.stem);
    blanks["id"] = options.stem;
  }
  const ShaderLanguage language = target == Target::hlsl   ? ShaderLanguage::hlsl
                                  : target == Target::wgsl ? ShaderLanguage::wgsl
                                                           : ShaderLanguage::glsl;
  return fmt::format("// The format {} holds {}.\n// Its worst error is {}.\n// {}\n{}//\n{}\n{}",
                     format.name(), describe_range(format), describe_error(format), no_data(layout),
                     pixel_note(layout, options.texels_in_pixel),
                     fill(instructions(target), {{"texture_advice", std::string(texture_advice)}}),
                     respell(fill(functions, blanks), language));
}

}  // namespace argand::pack
