#pragma once

#include "device/entry_points.hpp"

namespace argand::device::vulkan {

/// Null if the build leaves the driver out.
const EntryPoints* entry_points();

}  // namespace argand::device::vulkan
