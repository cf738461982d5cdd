#pragma once

#include <span>
#include <string>
#include <vector>

#include "device/gl/context/object.hpp"
#include "device/limits.hpp"

namespace argand::device::gl {

/// A linked compute or fragment shader whose uniforms are named as the printers name them.
class Shader {
 public:
  /// `source` is `kernel` printed in `dialect`. Throws `Error` with the driver's log if it is refused.
  Shader(const std::shared_ptr<const Context>& context, kernel::Dialect dialect, const std::string& source,
         const kernel::Kernel& kernel);

  [[nodiscard]] const Context& context() const { return program_.context(); }
  [[nodiscard]] int location(const Session& gl, const std::string& uniform) const;

  /// Makes it the current program, with these values of its parameters.
  void use(const Session& gl, std::span<const double> parameters) const;

 private:
  struct Uniform {
    int location;
    kernel::Type type;
  };

  Object program_;
  /// ES 1.00 has its integers in floats.
  bool has_integers_;
  /// The binding points that it uses, counted from 0.
  std::size_t units_;
  std::vector<Uniform> parameters_;
};

}  // namespace argand::device::gl
