#pragma once

#include <span>
#include <string>
#include <vector>

#include "device/gl/context.hpp"
#include "device/limits.hpp"

namespace argand::device::gl {

/// The attribute that takes the corners of the square which every draw covers.
inline constexpr unsigned corner_attribute = 0;

/// A linked fragment shader whose uniforms are named as `print_fragment_shader` names them.
class Shader {
 public:
  /// Throws `Error` with the driver's log if it is refused.
  Shader(const std::shared_ptr<const Context>& context, kernel::Dialect dialect, const std::string& source,
         std::size_t input_count, std::size_t parameter_count);

  /// Covers `output`. The buffers are textures of the same context.
  void draw(std::span<const Buffer* const> inputs, std::span<const float> parameters, Buffer& output) const;

 private:
  Object program_;
  std::vector<int> parameter_locations_;
};

}  // namespace argand::device::gl
