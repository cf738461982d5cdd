// A checked description of one direction of a transform with its steps, shared by all engines. All its shapes
// and strides have the rank of the transform, but for that of the input.
#pragma once

#include "argand/fused.hpp"
#include "fft/problem.hpp"

namespace argand::fft {

/// A factor, seen as an array of the shape that it multiplies.
struct Broadcast {
  explicit operator bool() const { return values != nullptr; }
  [[nodiscard]] bool is_complex() const { return values && values->is_complex; }

  /// Null if there is no factor.
  std::shared_ptr<const detail::FactorNumbers> values{};
  /// Zero where it is repeated.
  Strides strides{};
};

struct Loading {
  device::ElementType type;
  Shape input_shape;
  /// What is read of the input, before it is padded.
  Shape shape;
  Strides strides;
  Broadcast factor{};
  /// Whether each line of the one transformed axis loses its mean, before the factor.
  bool removes_means = false;
};

struct Storing {
  device::ElementType type;
  /// Along each axis, element j of the output is element (first + j) mod length of the transform's result.
  Shape first;
  Shape shape;
  Broadcast factor{};
  Measure measure = Measure::value;
  /// Whether the output is summed along its first axis, which then has the length 1. Only GPUs do that.
  bool sums_rows = false;
};

struct FusedProblem {
  /// With no steps.
  FusedProblem(const Problem& problem, Direction of);
  /// Throws `Error` for steps or types that do not fit the transform.
  FusedProblem(const FusedOptions& options, device::ElementType input, device::ElementType output);

  /// What the transform itself reads and writes.
  [[nodiscard]] const Shape& source_shape() const;
  [[nodiscard]] const Shape& result_shape() const;
  [[nodiscard]] device::ElementType source_type() const;
  [[nodiscard]] device::ElementType result_type() const;

  [[nodiscard]] Shape output_shape() const;
  [[nodiscard]] bool has_steps_after() const;
  [[nodiscard]] bool transforms(Index axis) const;
  /// The transformed axes in an order that works: a real transform starts with the one that it halves, and
  /// its inverse ends with it.
  [[nodiscard]] Axes order_of_axes() const;

  [[nodiscard]] std::string describe() const;

  Problem transform;
  Direction direction;
  Loading loading;
  Storing storing;
};

}  // namespace argand::fft
