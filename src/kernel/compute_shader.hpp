#pragma once

#include <string>

#include "kernel/glsl.hpp"

namespace argand::kernel {

/// A compute kernel in the dialect `glsl430` or `es310`. The inputs and then the outputs are the storage
/// buffers from 0 on, and parameter N is the uniform `parameterN`. The uniform `first_group` is added to the
/// group's number, so that more groups than one dispatch takes can run as several.
std::string print_compute_shader(const Kernel& kernel, Dialect dialect);

}  // namespace argand::kernel
