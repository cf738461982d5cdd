#pragma once

#include <memory>

#include "device/gpu_backend.hpp"

namespace argand::device::cuda {

/// That GPU, on its legacy default stream. Arrays and plans mix however often it is opened. Throws `Error`
/// with the reason if it is missing, or fails a known-answer check.
std::shared_ptr<GpuBackend> open(int ordinal);

}  // namespace argand::device::cuda
