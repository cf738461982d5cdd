// Kernels as fragment shaders: each array is a texture, and each fragment computes one texel of the output.
//
// Element i lies in row i / width and column i % width. A float texture holds it in one texel (R32F or
// RG32F). A packed texture holds each float in one `ieee32` texel, so a complex element takes two, real part
// first, and is computed twice.
#pragma once

#include <span>
#include <string>

#include "kernel/kernel.hpp"
#include "kernel/print/dialect.hpp"

namespace argand::kernel {

/// The size of an array's texture, in elements. The last row may be only partly used.
struct Grid {
  Index width = 1;
  Index height = 1;
  /// Above 1, neighbours in a row share the channels of a float texel.
  Index elements_in_texel = 1;
};

constexpr Index texels_per_element(bool is_complex, bool packed) { return is_complex && packed ? 2 : 1; }

struct FragmentTarget {
  Dialect dialect;
  bool packed;
  std::span<const Grid> inputs;
  Grid output;
};

/// Input N is the sampler `inputN`, and parameter N the uniform `parameterN`.
std::string print_fragment_shader(const Kernel& kernel, const FragmentTarget& target);

/// The partner of every fragment shader. Its attribute `corner` takes the corners of the square [0, 1]².
std::string print_vertex_shader(Dialect dialect);

}  // namespace argand::kernel
