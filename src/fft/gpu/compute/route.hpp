#pragma once

#include <optional>

#include "fft/gpu/compute/axis_transform.hpp"

namespace argand::fft::compute {

/// What the lines of an axis are multiplied by between two transforms.
struct Filter {
  int slot;
  /// The period along the axis, and on each other axis the source's length or 1. Along the axis, frequency k
  /// lies at `reverse_digits(k, factors)`.
  Shape shape;
};

/// The passes that the transform of an axis takes.
struct Route {
  AxisTransform transform;
  /// Of the reduction's length.
  Factors factors;
  std::optional<Filter> filter{};
  /// The slot that holds the lines between passes.
  int scratch = -1;
  /// The slot of the table that the entry is given.
  int given = -1;
};

/// A transform takes one pass for each factor. A convolution goes forward through all factors but the last,
/// convolves along that, and comes back. With three factors:
///
///     transform      forward 0 ─► forward 1 ─► transposing 2
///     convolution    forward 0 ─► forward 1 ─► convolving 2 ─► backward 1 ─► backward 0
enum class PassKind { forward, transposing, convolving, backward };

struct Pass {
  PassKind kind;
  std::size_t factor;
  /// The slices that it covers. A batch that is too large for one binding takes the route several times.
  Index first_slice;
  Index slices;
};

}  // namespace argand::fft::compute
