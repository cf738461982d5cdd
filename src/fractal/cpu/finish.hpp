#pragma once

#include "fractal/scene/job.hpp"

namespace argand::fractal::cpu {

/// Replaces each norm by the sample's smooth value, and its two slopes by its distance and direction. Every
/// device's results pass through here, since the logarithms of GPUs are rough.
void finish(const Job& job, int threads, const Escapes& escapes, Index size);

}  // namespace argand::fractal::cpu
