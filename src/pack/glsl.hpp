#pragma once

#include <string>

#include "argand/pack.hpp"

namespace argand::pack {

/// The codec of `shader_source` for GLSL ES 1.00, word for word, without its heading and its sampler:
///
///     float ieee32_decode(vec4 texel);   // The value of a texel as an RGBA8 texture samples it.
///     vec4 ieee32_encode(float value);   // The colour to write to an RGBA8 target.
///
/// It is valid in every later version too. Put it after `precision highp float;`.
std::string glsl_codec(const Format& format);

}  // namespace argand::pack
