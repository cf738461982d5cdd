// The loops of fused steps. Each works on a sheet of `rows` rows of `length` numbers: to = f(from, by).
#pragma once

#include "argand/array.hpp"
#include "base/integer.hpp"

namespace argand::fft::cpu {

/// Where a sheet lies. The distances count real numbers.
struct Sheet {
  void* data;
  Index row;
  Index step;
};

/// `by` is a factor, which is left out if its data is null.
using StepKernel = void (*)(const Sheet& from, const Sheet& by, const Sheet& to, Index rows, Index length);

/// For one instruction set and precision. All numbers have that precision, but for those loaded and stored.
struct StepKernels {
  /// from · by, by the `ElementType` of `from`, or of `to`. Nothing stores integers.
  StepKernel load[argand::detail::number_types];
  StepKernel store[argand::detail::number_types];
  /// Zeros, in rows without gaps.
  StepKernel clear;
  /// to · by, in place: for real numbers, and for complex ones, whose real parts the sheets point to.
  StepKernel weigh;
  StepKernel turn;
  /// Takes its mean from each row of `to`, which has no gaps. By whether it is of `length` complex numbers.
  StepKernel center[2];
  /// The power, the magnitude and the decibels of from · by, where `by` is real, and for a complex `from` has
  /// each number twice or only one. By whether `from` is complex.
  StepKernel measure[3][2];
};

}  // namespace argand::fft::cpu
