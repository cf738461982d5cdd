// The caller's two arrays, as every engine declares them. A slot's type is what its elements are to the
// arithmetic, and its storage is how they lie in memory. All else in a program, its scratch and its tables,
// is stored in the precision of the arithmetic.
#pragma once

#include "device/program.hpp"
#include "fft/convolution_problem.hpp"

namespace argand::fft {

struct Arguments {
  device::Slot input;
  device::Slot output;
};

/// Both throw `Error`, naming the limit, if the device cannot hold the arrays or compute in their precision.
Arguments arguments_of(const Problem& problem, Direction direction, const device::Limits& limits);
Arguments arguments_of(const ConvolutionProblem& problem, const device::Limits& limits);

}  // namespace argand::fft
