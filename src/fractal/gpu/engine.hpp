#pragma once

#include "device/gpu_backend.hpp"
#include "fractal/job.hpp"

namespace argand::fractal::gpu {

/// The program that advances one tile of samples by a bounded number of steps.
device::Program plan(const Job& job, const device::Limits& limits);

/// Iterates every sample in f32. Throws `Error` for a view or a count that f32 cannot resolve.
void iterate(const Job& job, device::GpuBackend& backend, const Escapes& escapes);

}  // namespace argand::fractal::gpu
