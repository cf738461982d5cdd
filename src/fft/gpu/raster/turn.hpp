#pragma once

#include "fft/gpu/algebra/complex.hpp"

namespace argand::fft::raster {

/// e^(-2πi·n/order) for 0 <= n < order, computed in the shader to about the last bit. That is cheaper than
/// reading it, and the sines that GPUs have built in are far from exact.
algebra::Complex turn(const kernel::Integer& n, Index order);

}  // namespace argand::fft::raster
