#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// The first `wanted` results of the complex transform of any `length`, as a circular convolution. The engine
/// picks a `period` that it transforms quickly, of at least `least_chirp_period`.
Reduction bluestein(Index length, Index wanted, Index period);

/// The chirp is even, so where all results are wanted its two ends may fall on one place.
constexpr Index least_chirp_period(Index length, Index wanted) {
  return length + wanted - (wanted == length ? 2 : 1);
}

}  // namespace argand::fft::algebra
