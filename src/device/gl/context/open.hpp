#pragma once

#include <memory>

#include "device/gpu_backend.hpp"

namespace argand::device::gl {

enum class Tier { compute, float_textures, rgba8 };

/// The process's one device of that tier, so that arrays and plans mix however it was opened. Throws `Error`
/// with the reason if there is none.
std::shared_ptr<GpuBackend> open(Tier tier);

}  // namespace argand::device::gl
