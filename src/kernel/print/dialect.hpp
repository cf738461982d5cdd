#pragma once

#include "base/integer.hpp"

namespace argand::kernel {

/// The dialects of GLSL.
enum class Dialect {
  es100,    ///< OpenGL ES 2 and WebGL 1.
  es300,    ///< OpenGL ES 3 and WebGL 2.
  glsl130,  ///< OpenGL 3.0.
  es310,    ///< OpenGL ES 3.1, for compute shaders.
  glsl430,  ///< OpenGL 4.3, for compute shaders.
};

/// ES 1.00 promises its `int` only 16 bits, so there integers are computed in floats.
constexpr Index max_integer(Dialect dialect) {
  return dialect == Dialect::es100 ? Index{1} << 24 : (Index{1} << 31) - 1;
}

}  // namespace argand::kernel
