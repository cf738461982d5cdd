// Shaders that copy between a caller's texture and an array of argand's, where the two lie differently.
#pragma once

#include <string>

#include "kernel/print/glsl.hpp"

namespace argand::device::gl {

/// How floats lie in a texture. A packed texel counts as one channel.
struct TexelLayout {
  Index width;
  Index height;
  Index channels;

  bool operator==(const TexelLayout&) const = default;
};

/// Every GPU takes a dispatch and a storage buffer of this many texels.
inline constexpr Index texels_per_dispatch = 1 << 21;
inline constexpr Index texels_per_group = 64;

/// A fragment shader that copies `floats` floats, in their order, from one layout to another.
std::string regrouping_shader(kernel::Dialect dialect, const TexelLayout& from, const TexelLayout& to,
                              Index floats);

/// A compute shader that copies `parameter1` texels, from texel `parameter0` on, to a storage buffer.
std::string gathering_shader(kernel::Dialect dialect, const TexelLayout& from);

/// One that turns `parameter1` texels of four floats, in one storage buffer, into bytes in another.
std::string narrowing_shader(kernel::Dialect dialect);

/// What `Shader` needs to know of these.
kernel::Kernel interface_of_copy(bool computes);

}  // namespace argand::device::gl
