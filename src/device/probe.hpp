#pragma once

#include "device/gpu_backend.hpp"

namespace argand::device {

/// Runs a kernel with a known answer, since the precision that drivers report cannot be trusted. It needs all
/// 24 bits of a float, and indices past what 16-bit floats can count. Throws `Error` if the answer is wrong.
void check_arithmetic(GpuBackend& backend);

}  // namespace argand::device
