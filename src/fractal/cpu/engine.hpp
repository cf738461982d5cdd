#pragma once

#include "fractal/job.hpp"

namespace argand::fractal::cpu {

/// Iterates every sample, in f32 while that looks the same and in f64 beyond.
void iterate(const Job& job, int threads, const Escapes& escapes);

}  // namespace argand::fractal::cpu
