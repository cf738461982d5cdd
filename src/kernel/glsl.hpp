// How each dialect of GLSL spells things. What stands around a kernel depends on the shader stage.
#pragma once

#include <string>
#include <string_view>

#include "kernel/statements.hpp"

namespace argand::kernel {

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

class Glsl : public Language {
 public:
  explicit Glsl(Dialect dialect) : dialect_(dialect) {}

  /// The version, and the precision of everything.
  [[nodiscard]] std::string_view preamble() const;
  /// The functions that `quotient` and `remainder` call.
  [[nodiscard]] std::string_view helpers() const;

  [[nodiscard]] std::string_view type(Type type) const override;
  [[nodiscard]] std::string integer(Index value) const override;
  [[nodiscard]] std::string real(double value, Type of) const override;
  [[nodiscard]] std::string pair(Type of, std::string_view real, std::string_view imag) const override;
  [[nodiscard]] std::string convert(Type to, std::string_view value) const override;
  [[nodiscard]] std::string quotient(std::string_view dividend, Index divisor) const override;
  [[nodiscard]] std::string remainder(std::string_view dividend, Index divisor) const override;
  [[nodiscard]] std::string_view function(Op op, Type of) const override;
  [[nodiscard]] std::string_view barrier() const override { return "memoryBarrierShared(); barrier();"; }

 private:
  Dialect dialect_;
};

}  // namespace argand::kernel
