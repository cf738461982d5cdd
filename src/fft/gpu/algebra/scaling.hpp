// Steps that multiply the two parts of every element by constants: y = a·Re x + i·b·Im x. They serve both
// ways. An inverse Fourier transform is the conjugate of the forward transform of the conjugate, so with them
// the engines need only forward transforms.
#pragma once

#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// The numbers that each run of a transform's program is given, in this order.
inline constexpr const char* sign_parameter = "sign";
inline constexpr const char* scale_parameter = "scale";

Step conjugated();
/// x if the sign is 1, and its conjugate if the sign is -1.
Step conjugated_by_sign();

Step scaled_by(double factor);
/// x times the scale, and the two in one.
Step scaled();
Step scaled_and_conjugated_by_sign();

}  // namespace argand::fft::algebra
