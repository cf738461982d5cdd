#pragma once

#include <optional>
#include <string>

#include "base/shape.hpp"
#include "device/backend.hpp"
#include "kernel/print/fragment.hpp"

namespace argand::device {

/// What bounds a compute kernel and its arrays. The defaults are the least that OpenGL ES 3.1 allows.
struct ComputeLimits {
  /// Of one group.
  Index max_threads = 128;
  Index shared_bytes = 16 << 10;
  /// The 32-bit registers of one multiprocessor, which its threads divide. OpenGL does not report them.
  Index registers = 1 << 16;
  /// Multiprocessors: with fewer groups than this, some stand idle.
  Index processors = 8;
  /// The groups of one dispatch.
  Index max_groups = 65'535;
  /// A kernel sees at most `max_binding_bytes` of an array, from a multiple of `offset_alignment` bytes on.
  Index max_binding_bytes = Index{1} << 27;
  Index max_buffer_bytes = (Index{1} << 31) - 1;
  Index offset_alignment = 256;
  /// Inputs and outputs of one kernel together.
  Index max_bindings = 4;
  bool has_f64 = false;
  Index max_integer = (Index{1} << 31) - 1;
};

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
  /// Set if the device runs compute kernels. Its arrays are then buffers, and not textures.
  std::optional<ComputeLimits> compute{};
};

inline bool has_f64(const Limits& limits) { return limits.compute && limits.compute->has_f64; }

/// An NVIDIA H100 under CUDA, and the smallest GPU that has compute shaders.
Limits h100_limits();
Limits small_gpu_limits();

/// See `Backend::held_type`.
inline ElementType held_type(const Limits& limits, ElementType type) {
  return limits.compute ? type : widened(type);
}

/// The most elements in one array: they must fit in a texture or a buffer, and their indices in the
/// shaders' integers.
Index max_elements(const Limits& limits, ElementType type);

/// Throws `Error`, naming the limit, if the device cannot hold such an array.
void check_array(const Limits& limits, ElementType type, const Shape& shape);

/// Throws `Error`, naming the limit, if the device cannot run this compute kernel.
void check_kernel(const Limits& limits, const kernel::Kernel& kernel);

/// How an array lies in its texture. Its rows are the texture's rows if they fit; otherwise, and for one
/// dimension, it wraps at a power of two. Throws `Error`, naming the limit, if the device cannot hold it.
kernel::Grid texture_grid(const Limits& limits, ElementType type, const Shape& shape);

}  // namespace argand::device
