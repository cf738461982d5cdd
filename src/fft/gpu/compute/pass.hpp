#pragma once

#include "device/program.hpp"
#include "fft/gpu/compute/route.hpp"
#include "fft/gpu/compute/tables.hpp"

namespace argand::fft::compute {

/// The first input of the launch is the slot `tables`, whose binding is left empty until the pool is
/// complete.
device::Launch record_pass(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool,
                           int tables);

}  // namespace argand::fft::compute
