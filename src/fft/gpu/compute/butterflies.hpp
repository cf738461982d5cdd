#pragma once

#include <vector>

#include "fft/gpu/algebra/complex.hpp"

namespace argand::fft::compute {

/// The forward transform of a few values, unrolled.
std::vector<algebra::Complex> transformed(std::vector<algebra::Complex> values);

}  // namespace argand::fft::compute
