// The instructions of a kernel as GLSL statements. What stands around them depends on the shader stage.
#pragma once

#include <string>
#include <string_view>

#include "kernel/kernel.hpp"

namespace argand::kernel {

enum class Dialect {
  es100,    ///< OpenGL ES 2 and WebGL 1.
  es300,    ///< OpenGL ES 3 and WebGL 2.
  glsl130,  ///< OpenGL 3.0.
};

/// ES 1.00 promises its `int` only 16 bits, so there integers are computed in floats.
constexpr Index max_integer(Dialect dialect) {
  return dialect == Dialect::es100 ? Index{1} << 24 : (Index{1} << 31) - 1;
}

/// How one dialect spells things.
class Glsl {
 public:
  explicit Glsl(Dialect dialect) : dialect_(dialect) {}

  /// The version, and the precision of everything.
  [[nodiscard]] std::string_view preamble() const;
  /// The functions that `quotient` and `remainder` call.
  [[nodiscard]] std::string_view helpers() const;

  [[nodiscard]] std::string_view type(Type type) const;
  [[nodiscard]] std::string integer(Index value) const;
  /// `dividend` is a name.
  [[nodiscard]] std::string quotient(std::string_view dividend, Index divisor) const;
  [[nodiscard]] std::string remainder(std::string_view dividend, Index divisor) const;

  /// The kernel as a function `compute(position)` that returns the output element. It expects a function
  /// `loadN(index)` for each input and a float `parameterN` for each parameter.
  [[nodiscard]] std::string function(const Kernel& kernel) const;

  static std::string real(float value);
  /// A comment to the end of the line, which no text can break out of.
  static std::string comment(std::string_view text);

 private:
  Dialect dialect_;
};

}  // namespace argand::kernel
