#pragma once

#include <string>

#include "argand/pack.hpp"

namespace argand::pack {

/// Two GLSL functions, named after the format:
///
///     float ieee32_decode(vec4 texel);   // The value of a texel as an RGBA8 texture samples it.
///     vec4 ieee32_encode(float value);   // The colour to write to an RGBA8 target.
///
/// The text is GLSL ES 1.00, and valid in every later version. It declares nothing else, and has no
/// `#version` or `precision` line: put it after `precision highp float;`. It compares, and multiplies by
/// powers of two, where others call `exp2` and `log2`, which some GPUs round.
///
/// The results are those of `encode` with `clamp` and of `decode`, except that every NaN is encoded as the
/// positive quiet one, and that a GPU which flushes subnormal floats to zero does so here too.
std::string glsl_codec(const Format& format);

}  // namespace argand::pack
