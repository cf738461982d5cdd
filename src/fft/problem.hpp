// A checked description of a transform, shared by all engines.
#pragma once

#include <string>

#include "argand/fft.hpp"
#include "base/extended.hpp"
#include "base/shape.hpp"
#include "device/backend.hpp"

namespace argand::fft {

enum class Direction { forward, inverse };
enum class Precision { f32, f64 };

template <class Real>
inline constexpr Precision precision_of = std::is_same_v<Real, float> ? Precision::f32 : Precision::f64;

device::ElementType element_type(Precision precision, bool is_complex);

struct Problem {
  /// Throws `Error` for a shape, axis or kind that no device could transform.
  Problem(const PlanOptions& options, Precision of_numbers);

  /// The factor that the norm puts on the plain sums of one direction.
  [[nodiscard]] Extended scale(Direction direction) const;

  /// What the elements are to the arithmetic.
  [[nodiscard]] device::ElementType signal_type() const;
  [[nodiscard]] device::ElementType spectrum_type() const;

  /// "complex f32 (1080, 1920) over axes (0, 1), norm backward".
  [[nodiscard]] std::string describe() const;

  Shape shape;
  Shape spectrum_shape;
  /// Distinct, not negative and not empty, in the caller's order: a real transform halves the last.
  Axes axes;
  Kind kind;
  Norm norm;
  Effort effort;
  /// Of the arithmetic.
  Precision precision;
};

/// The names that the command line uses.
const char* name_of(Kind kind);
const char* name_of(Norm norm);

/// `axes` counted from the front, or all axes if it is empty. Throws `Error` for a repeated or absent axis.
Axes resolve_axes(const Axes& axes, const Shape& shape);

/// The period of the sequence that a transform of `length` points stands for, which its inverse divides by.
Index logical_length(Kind kind, Index length);

}  // namespace argand::fft
