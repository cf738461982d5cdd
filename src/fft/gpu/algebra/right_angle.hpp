#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// From at most 2·half real points to `half` complex ones, for the way in.
Step to_right_angle(Index half);

/// From the conjugates of those `half` points, once they are convolved, to 2·half real ones, for the way out.
Steps from_conjugate_right_angle(Index half);

/// The factor on a tap that delays the signal by `delay`. The tap then lies at `delay` modulo `half`.
std::complex<double> right_angle_weight(Index half, Index delay);

}  // namespace argand::fft::algebra
