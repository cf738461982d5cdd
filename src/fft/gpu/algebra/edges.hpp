// Steps at the two ends of a whole transform. Unlike those of steps.hpp, they know the index on every axis.
#pragma once

#include "fft/fused_problem.hpp"
#include "fft/gpu/algebra/reduction.hpp"

namespace argand::fft::algebra {

/// One index for each axis.
using Place = std::vector<Integer>;

/// The number of an element in a row-major array, and back.
Integer index_at(const Place& place, const Strides& strides);
Place place_of(Integer index, const Shape& shape);

/// Row-major strides, but zero on the axes of length 1, so that they are repeated.
Strides broadcast_strides(const Shape& shape);

/// y[place] = rule(place, x[place]).
struct Edge {
  /// For people to read.
  std::string name;
  Numbers numbers;
  std::function<Complex(Context&, const Place&, const Complex&)> rule;
  /// A table without contents that it reads.
  std::optional<Table> given{};

  /// The same for the line along `axis` through `place`.
  [[nodiscard]] Source pull(Context& context, const Place& place, Index axis, const Source& x) const;
  [[nodiscard]] Sink push(Context& context, const Place& place, Index axis, const Sink& y) const;
};

/// The name of the table that holds the mean of each line, if the problem removes those.
inline constexpr const char* means_table = "means";

/// What is done to the input as it is read, and to the output as it is written. Each is absent if that is
/// nothing.
std::optional<Edge> entry_of(const FusedProblem& problem);
std::optional<Edge> exit_of(const FusedProblem& problem);

}  // namespace argand::fft::algebra
