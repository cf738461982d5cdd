#pragma once

#include <string>

#include "kernel/kernel.hpp"
#include "kernel/print/dialect.hpp"

namespace argand::kernel {

struct ComputeTarget {
  /// `glsl430` or `es310`.
  Dialect dialect;
  /// The most elements of a buffer texture; 0 where there are none.
  Index max_texels = 0;
};

/// How a shader reads an input. Whichever it is, input N has binding point N.
enum class Access {
  storage_buffer,
  /// Buffer textures of R32F or RG32F. To a GPU they are as good as storage buffers, and llvmpipe reads them
  /// six times as fast. An image may be the same memory as an output; a sampler is for tables.
  image,
  sampler,
};

Access access_of(const Kernel& kernel, std::size_t input, const ComputeTarget& target);

/// The outputs are the storage buffers whose binding points follow the inputs, and parameter N is the uniform
/// `parameterN`. The uniform `first_group` is added to the group's number, so that more groups than one
/// dispatch takes can run as several.
std::string print_compute_shader(const Kernel& kernel, const ComputeTarget& target);

}  // namespace argand::kernel
