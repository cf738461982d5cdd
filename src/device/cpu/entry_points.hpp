#pragma once

#include "device/entry_points.hpp"

namespace argand::device::cpu {

const EntryPoints* entry_points();

}  // namespace argand::device::cpu
