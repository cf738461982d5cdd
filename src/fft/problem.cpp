#include "fft/problem.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "fft/names.hpp"

namespace argand::fft {
namespace {

[[noreturn]] void refuse_kind_or_norm() {
  fail(ErrorCode::invalid_argument, "the transform's kind or norm is not one of the named values");
}

/// What sets one kind of transform apart, short of how it is computed.
struct KindTraits {
  bool has_complex_signal = false;
  bool has_complex_spectrum = false;
  /// A line of N points stands for a sequence of the period `copies`·(N + `added_points`).
  Index copies = 2;
  Index added_points = 0;
};

KindTraits traits_of(Kind kind) {
  switch (kind) {
    case Kind::complex:
      return {.has_complex_signal = true, .has_complex_spectrum = true, .copies = 1};
    case Kind::real:
      return {.has_complex_spectrum = true, .copies = 1};
    case Kind::dct1:
      return {.added_points = -1};
    case Kind::dst1:
      return {.added_points = 1};
    case Kind::dct2:
    case Kind::dct3:
    case Kind::dct4:
    case Kind::dst2:
    case Kind::dst3:
    case Kind::dst4:
      return {};
  }
  refuse_kind_or_norm();
}

}  // namespace

device::ElementType element_type(Precision precision, bool is_complex) {
  return device::with_parts(precision == Precision::f32 ? device::ElementType::f32 : device::ElementType::f64,
                            is_complex);
}

const char* name_of(Kind kind) { return name_in(kind_names, kind).data(); }
const char* name_of(Norm norm) { return name_in(norm_names, norm).data(); }

Axes resolve_axes(const Axes& axes, const Shape& shape) {
  const auto rank = static_cast<Index>(shape.size());
  if (rank == 0) fail(ErrorCode::invalid_argument, "the shape is empty; it needs at least one axis");
  Axes resolved;
  for (Index axis = 0; axes.empty() && axis < rank; ++axis) resolved.push_back(axis);
  for (const Index given : axes) {
    if (given < -rank || given >= rank) {
      fail(ErrorCode::invalid_argument, "the shape {} has no axis {}", to_string(shape), given);
    }
    const Index axis = given < 0 ? given + rank : given;
    if (std::find(resolved.begin(), resolved.end(), axis) != resolved.end()) {
      fail(ErrorCode::invalid_argument, "the axes {} name axis {} twice", to_string(axes), axis);
    }
    resolved.push_back(axis);
  }
  return resolved;
}

Index logical_length(Kind kind, Index length) {
  const KindTraits traits = traits_of(kind);
  return traits.copies * (length + traits.added_points);
}

Problem::Problem(const PlanOptions& options, Precision of_numbers)
    : shape(options.shape),
      spectrum_shape(options.shape),
      axes(resolve_axes(options.axes, options.shape)),
      kind(options.kind),
      norm(options.norm),
      effort(options.effort),
      precision(of_numbers) {
  element_count(shape);
  if (static_cast<std::size_t>(norm) >= std::size(norm_names)) refuse_kind_or_norm();
  const Index shortest = std::max<Index>(1, 1 - traits_of(kind).added_points);
  for (const Index axis : axes) {
    if (shape[axis] < shortest) {
      fail(ErrorCode::invalid_argument,
           "axis {} of the shape {} is too short: a {} transform needs a length of {}", axis,
           to_string(shape), name_of(kind), shortest);
    }
  }
  if (kind == Kind::real) spectrum_shape[axes.back()] = shape[axes.back()] / 2 + 1;
}

Extended Problem::scale(Direction direction) const {
  using std::sqrt;
  Extended period = 1;
  for (const Index axis : axes) period = period * logical_length(kind, shape[axis]);
  switch (norm) {
    case Norm::backward:
      return direction == Direction::inverse ? 1 / period : 1;
    case Norm::ortho:
      return 1 / sqrt(period);
    case Norm::forward:
      return direction == Direction::forward ? 1 / period : 1;
  }
  refuse_kind_or_norm();
}

device::ElementType Problem::signal_type() const {
  return element_type(precision, traits_of(kind).has_complex_signal);
}

device::ElementType Problem::spectrum_type() const {
  return element_type(precision, traits_of(kind).has_complex_spectrum);
}

std::string Problem::describe() const {
  return fmt::format("{} {} {} over axes {}, norm {}", name_of(kind),
                     precision == Precision::f32 ? "f32" : "f64", to_string(shape), to_string(axes),
                     name_of(norm));
}

}  // namespace argand::fft
