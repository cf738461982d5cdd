#pragma once

#include "fft/gpu/algebra/edges.hpp"
#include "fft/gpu/compute/lengths.hpp"

namespace argand::fft::compute {

/// An array in a slot of the program.
struct SlotArray {
  int slot;
  Shape shape;
  bool is_complex;
  const kernel::StorageType* storage;
  /// Empty if it is row-major, as all are but frames of the input.
  Strides strides{};

  [[nodiscard]] Index element_bytes() const { return storage->element_bytes(is_complex); }
};

/// The transform or the convolution of every line along one axis. The two shapes differ on that axis at most.
/// If they are the same, the source and the target may be one array.
struct AxisTransform {
  Index axis;
  SlotArray source;
  SlotArray target;
  algebra::Reduction reduction;
  /// Next to the source, and to the target.
  std::optional<algebra::Edge> entry{};
  std::optional<algebra::Edge> exit{};

  /// The lines are those of `slices()` slices, each with `inner()` lines side by side.
  [[nodiscard]] Index inner() const { return row_major_strides(source.shape)[axis]; }
  [[nodiscard]] Index slices() const { return element_count(source.shape) / (source.shape[axis] * inner()); }
};

}  // namespace argand::fft::compute
