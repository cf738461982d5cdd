// The kernels that a user of cuFFT writes for the steps around its transforms. Each takes an input and an
// output, which may be one array.
#pragma once

#include "device/program.hpp"

namespace argand::bench {

/// y[i] = x[i] · gains[i mod their count].
device::Program multiplication(Index count, const std::vector<std::complex<float>>& gains);
/// From int16 samples to windowed f32 frames.
device::Program framing(Index frames, Index hop, const std::vector<float>& window);
/// y[i] = |x[i]|².
device::Program squaring(Index count);
/// From a batch of complex planes to one of `padded`, which has twice their rows and columns.
device::Program padding(const Shape& padded);

}  // namespace argand::bench
