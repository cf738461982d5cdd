#include "fft/problem.hpp"

#include <cmath>

#include "base/error.hpp"
#include "fft/names.hpp"

namespace argand::fft {
namespace {

device::ElementType element_type(Precision precision, bool is_complex) {
  using enum device::ElementType;
  if (precision == Precision::f32) return is_complex ? c64 : f32;
  return is_complex ? c128 : f64;
}

}  // namespace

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
  if (kind == Kind::complex || kind == Kind::real) return length;
  if (kind == Kind::dct1) return 2 * (length - 1);
  return kind == Kind::dst1 ? 2 * (length + 1) : 2 * length;
}

Problem::Problem(const PlanOptions& options, Precision of_numbers)
    : shape(options.shape),
      spectrum_shape(options.shape),
      axes(resolve_axes(options.axes, options.shape)),
      kind(options.kind),
      norm(options.norm),
      precision(of_numbers) {
  element_count(shape);
  if (static_cast<std::size_t>(kind) >= std::size(kind_names) ||
      static_cast<std::size_t>(norm) >= std::size(norm_names)) {
    fail(ErrorCode::invalid_argument, "the transform's kind or norm is not one of the named values");
  }
  const Index shortest = kind == Kind::dct1 ? 2 : 1;
  for (const Index axis : axes) {
    if (shape[axis] < shortest) {
      fail(ErrorCode::invalid_argument,
           "axis {} of the shape {} is too short: a {} transform needs a length of {}", axis,
           to_string(shape), name_of(kind), shortest);
    }
  }
  if (kind == Kind::real) spectrum_shape[axes.back()] = shape[axes.back()] / 2 + 1;
}

long double Problem::scale(Direction direction) const {
  long double period = 1;
  for (const Index axis : axes) period *= static_cast<long double>(logical_length(kind, shape[axis]));
  if (norm == Norm::ortho) return 1 / std::sqrt(period);
  return (norm == Norm::forward) == (direction == Direction::forward) ? 1 / period : 1;
}

device::ElementType Problem::signal_type() const { return element_type(precision, kind == Kind::complex); }

device::ElementType Problem::spectrum_type() const {
  return element_type(precision, kind == Kind::complex || kind == Kind::real);
}

std::string Problem::describe() const {
  return fmt::format("{} {} {} over axes {}, norm {}", name_of(kind),
                     precision == Precision::f32 ? "f32" : "f64", to_string(shape), to_string(axes),
                     name_of(norm));
}

}  // namespace argand::fft
