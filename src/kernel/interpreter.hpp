// Runs kernels on the CPU, slowly and strictly, so that tests can judge them for hardware that is absent.
#pragma once

#include <span>

#include "kernel/kernel.hpp"

namespace argand::kernel {

/// Past these, a real device gives wrong results without a word.
struct Bounds {
  /// The largest integer, of either sign, that is computed exactly.
  Index max_integer;
  /// The trips of all loops of one invocation together.
  Index max_loop_trips;
};

/// Computes every element of `output`. Complex arrays are interleaved. Throws `Error`, naming the kernel and
/// the invocation, at a load outside its array, a negative dividend, or a step past `bounds`.
void interpret(const Kernel& kernel, const Bounds& bounds, std::span<const std::span<const float>> inputs,
               std::span<const float> parameters, std::span<float> output);

}  // namespace argand::kernel
