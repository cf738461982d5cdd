// Runs kernels on the CPU, slowly and strictly, so that tests can judge them for hardware that is absent.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/kernel.hpp"
#include "verify/interpreter/watch.hpp"

namespace argand::verify {

/// Past these, a real device gives wrong results without a word.
struct Bounds {
  /// The largest integer, of either sign, that is computed exactly.
  Index max_integer;
  /// The trips of all loops of one invocation together.
  Index max_loop_trips;
};

/// Runs a kernel of either form on arrays that are at least as long as its bindings, and returns the traffic
/// of its first group. Throws `Error`, naming the kernel and the invocation, at an access outside its array,
/// a race, a load of shared memory that nothing has written, a barrier that some threads miss, a negative
/// dividend, or a step past `bounds`.
Traffic interpret(const kernel::Kernel& kernel, const Bounds& bounds,
                  std::span<const std::span<const std::byte>> inputs,
                  std::span<const std::span<std::byte>> outputs, std::span<const double> parameters);

}  // namespace argand::verify
