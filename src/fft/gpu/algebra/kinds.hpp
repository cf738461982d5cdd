// A problem in the terms of the algebra. The engines learn all that they know of its kind from here.
#pragma once

#include "fft/gpu/algebra/reduction.hpp"
#include "fft/problem.hpp"

namespace argand::fft::algebra {

/// The transform of one of the problem's axes.
Reduction reduction_of(const Problem& problem, Direction direction, Index axis);

/// True if one program serves both directions: it runs backwards when its parameter "sign" is -1.
bool reverses_by_sign(const Problem& problem);

/// What is done to the input before the first axis, and to the output after the last.
Steps loading_steps(const Problem& problem, Direction direction);
Steps storing_steps(const Problem& problem);

}  // namespace argand::fft::algebra
