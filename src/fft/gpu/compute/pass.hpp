// One pass over memory. A line that is too long for shared memory is seen as a matrix of N1 rows and N2
// columns (Bailey's four steps, 1990): one pass transforms the columns and multiplies by twiddles, and the
// next transforms the rows and stores them transposed. With more factors, the rows are split in the same way.
#pragma once

#include "device/program.hpp"
#include "fft/gpu/compute/stages.hpp"
#include "fft/gpu/compute/step.hpp"

namespace argand::fft::compute {

/// What the lines of a step are multiplied by between two transforms.
struct Filter {
  int slot;
  /// The period along the step's axis, and on each other axis the source's length or 1. Along the step's
  /// axis, frequency k lies at `reverse_digits(k, factors)`.
  Shape shape;
};

/// How a step is done.
struct Route {
  const Step& step;
  /// Of the reduction's length, or with `is_chirped` of its period in Bluestein's algorithm.
  Factors factors;
  bool is_chirped = false;
  std::optional<Filter> filter{};
  /// The slot that holds the lines between passes.
  int scratch = -1;
};

/// A transform takes one pass for each factor. A convolution goes forward through all factors but the last,
/// convolves along that, and comes back.
enum class PassKind { forward, transposing, convolving, backward };

struct Pass {
  PassKind kind;
  std::size_t factor;
  /// The slices of the step that it covers.
  Index first_slice;
  Index slices;
};

/// The first input of the launch is the slot `tables`, whose binding is left empty until the pool is
/// complete.
device::Launch record_pass(const Route& route, const Pass& pass, const Hardware& hardware, TablePool& pool,
                           int tables);

}  // namespace argand::fft::compute
