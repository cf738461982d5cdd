#pragma once

#include <string>

#include "base/shape.hpp"
#include "device/backend.hpp"
#include "kernel/fragment.hpp"

namespace argand::device {

/// All that a planner may know of a GPU. It is plain data, so tests can make up hardware.
struct Limits {
  /// The device's name, for messages.
  std::string name;
  kernel::Dialect dialect = kernel::Dialect::es100;
  /// True if floats are kept as `ieee32` texels of RGBA8 textures.
  bool packed = false;
  /// The most texels along either side of a texture that is drawn to.
  Index max_texture_size = 0;
  /// The trips of all loops of one invocation together. No driver reports this; llvmpipe's is the lowest
  /// known.
  Index max_loop_trips = 65'535;
};

constexpr bool is_complex(ElementType type) { return type == ElementType::c64 || type == ElementType::c128; }

/// The most elements in one array: they must fit in a texture, and their indices in the shaders' integers.
Index max_elements(const Limits& limits, ElementType type);

/// How an array lies in its texture. Its rows are the texture's rows if they fit; otherwise, and for one
/// dimension, it wraps at a power of two. Throws `Error`, naming the limit, if the device cannot hold it.
kernel::Grid texture_grid(const Limits& limits, ElementType type, const Shape& shape);

}  // namespace argand::device
