#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// The complex transform of any `length` as a circular convolution. The engine picks a `period` that it
/// transforms quickly, of at least 2·length - 2: the chirp is even, so its two ends may fall on one place.
Reduction bluestein(Index length, Index period);

}  // namespace argand::fft::algebra
