#pragma once

#include "fft/gpu/raster/lines.hpp"

namespace argand::fft::raster {

/// A pass reads as many elements as its radix. Up to here that beats Bluestein's algorithm, in a shader that
/// small GPUs still take.
inline constexpr int max_radix = 31;

/// The forward transform of lines whose length has no prime factor above `max_radix`.
Lines stockham(const Lines& signal);

/// What `stockham` costs for each point of such a length, counted in reads.
Index stockham_cost(Index length);

}  // namespace argand::fft::raster
