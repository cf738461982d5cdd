#pragma once

#include "fractal/job.hpp"

namespace argand::fractal::cpu {

/// Replaces each norm by the sample's smooth value. Every device's results pass through here, since the
/// logarithms of GPUs are rough.
void smooth(const Job& job, int threads, const Escapes& escapes);

}  // namespace argand::fractal::cpu
