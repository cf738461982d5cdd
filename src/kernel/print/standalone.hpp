// Compute shaders for other people's engines. Each stands alone: it has no uniforms, and it binds whole
// buffers, each once. WebGPU and Direct3D refuse a buffer that is both read and written through two bindings,
// and Unity and Godot cannot bind part of one.
#pragma once

#include <span>
#include <string>

#include "kernel/kernel.hpp"
#include "pack/respell.hpp"

namespace argand::kernel {

/// Its `glsl` is Vulkan's.
using pack::ShaderLanguage;

/// Where an array of a kernel lies.
struct Window {
  /// The binding point. Those in use count up from 0.
  int buffer;
  Index first_byte;
};

struct StandaloneTarget {
  ShaderLanguage language;
  /// For the kernel's inputs, and then its outputs.
  std::span<const Window> windows;
  /// The value of each of its parameters.
  std::span<const double> parameters;
  /// It is added to the group's number.
  Index first_group = 0;
};

/// A buffer is read-only unless an output lies in it. Throws `Error` for a kernel that needs f64.
std::string print_standalone_shader(const Kernel& kernel, const StandaloneTarget& target);

/// `floats` floats that fill a texture row by row, `channels` to a texel.
struct TexelCopy {
  Index width;
  Index height;
  Index channels;
  Index floats;
  bool is_to_texture;
};

/// Each group of a copy takes a square of texels with this side.
inline constexpr Index copy_group_side = 8;

/// A shader that copies between a texture at binding 0 and a buffer at binding 1. Its GLSL suits OpenGL 4.3
/// too.
std::string print_copy_shader(const TexelCopy& copy, ShaderLanguage language);

}  // namespace argand::kernel
