#pragma once

#include "fft/gpu/algebra/steps.hpp"

namespace argand::fft::algebra {

/// From `length` real points to length / 2 + 1 bins.
Reduction real_transform(Index length);

/// From such bins to `length` real points. It is a forward transform too: the inverse conjugates its input.
/// It ignores the imaginary parts that a real signal's spectrum cannot have.
Reduction hermitian_transform(Index length);

/// X[k] of 2M real points, from Z[k] and Z[M - k] of their M pairs; and X[M], from Z[0].
MirrorRule split(Index half);
Complex last_bin(const Complex& first);

/// From M + 1 bins to the M points whose transform is the pairs of 2M real results. Unless the first and the
/// last bin are known to be real, their imaginary parts are dropped.
Step merged(Index half, bool has_real_ends);

}  // namespace argand::fft::algebra
