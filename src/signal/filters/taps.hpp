// The scaling of a convolution's kernel. All channels get one factor, so their balance stays. The taps are
// real, or pairs of real and imaginary parts.
#pragma once

#include <span>

#include "base/integer.hpp"

namespace argand::signal {

/// What a normalized kernel keeps of its input.
enum class Kept {
  mean,     ///< A channel's taps sum to 1. For complex ones, that is the sum's magnitude.
  loudness  ///< That of white noise: a channel's energy is 1.
};

/// Throws `Error` if the taps cancel, or are all zero.
void normalize_taps(std::span<double> parts, bool is_complex, Index channels, Kept kept);

}  // namespace argand::signal
