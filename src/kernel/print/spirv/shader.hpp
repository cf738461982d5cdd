// Kernels as SPIR-V for Vulkan 1.1, straight from their recordings, so that nobody needs a shader compiler.
#pragma once

#include <string>

#include "kernel/print/compute_shader.hpp"
#include "kernel/print/spirv/module.hpp"

namespace argand::kernel {

struct SpirvTarget {
  [[nodiscard]] Access access_of(const Kernel& kernel, std::size_t input) const {
    return kernel::access_of(kernel, input, {Dialect::glsl430, max_texels});
  }

  /// The most elements of a texel buffer; 0 if none are to be used.
  Index max_texels = 0;
  /// Whether an f32 pair moves as one 64-bit integer, for a driver that moves a vector a part at a time.
  bool has_long_words = false;
  /// Whether a storage buffer may hold 16-bit integers. Without them, the store of a real half is atomic.
  bool has_short_words = false;
};

/// The bytes of a module. In descriptor set 0, the outputs follow the inputs. `spirv::push_constant_bytes`
/// tells where the parameters lie.
std::string print_spirv(const Kernel& kernel, const SpirvTarget& target);

struct ImageCopy {
  Index width;
  Index height;
  /// 1, 2 or 4.
  spirv::Word channels;
  bool is_half;
  bool to_image;

  static constexpr Index threads = 64;
};

/// A shader with a thread for each texel. Binding 0 is a storage image, and binding 1 a buffer with its
/// channels as f32 numbers.
std::string print_spirv(const ImageCopy& copy);

namespace spirv {
/// Of a scalar.
Id type_in(Module& module, Type type);
}  // namespace spirv

}  // namespace argand::kernel
