#include "cli/fft/axes.hpp"

#include "fft/problem.hpp"

namespace argand::cli {

io::Medium medium_of(const io::Dataset& input, io::Medium output) {
  if (input.medium != io::Medium::array) return input.medium;
  // An archive that tells an array's rate has made a series of it.
  return input.axis_source.empty() ? output : io::Medium::table;
}

Axes natural_axes(io::Medium medium, const Shape& shape) {
  switch (medium) {
    case io::Medium::array:
      return {};
    case io::Medium::picture:
      return shape.size() > 2 ? Axes{0, 1} : Axes{};
    case io::Medium::sound:
    case io::Medium::table:
      return {0};
  }
  __builtin_unreachable();
}

void lay_row_along_time(const Arguments& arguments, io::Input& input) {
  if (input.header().medium == io::Medium::table && !arguments.has(axes_option)) input.take_row_as_series();
}

Axes chosen_axes(const Arguments& arguments, const Axes& by_default, const Shape& shape) {
  return fft::resolve_axes(arguments[axes_option].value_or(by_default), shape);
}

Shape requested_shape(const Arguments& arguments, Shape shape, const Axes& axes) {
  const std::optional<Shape> lengths = arguments[shape_option];
  if (!lengths) return shape;
  if (lengths->size() != axes.size()) {
    wrong_usage("{} needs one length for each transformed axis, and those are {} of the shape {}",
                shape_option.name, to_string(axes), to_string(shape));
  }
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if ((*lengths)[i] < 1)
      wrong_usage("the lengths in {} must be 1 or more, not {}", shape_option.name, (*lengths)[i]);
    shape[axes[i]] = (*lengths)[i];
  }
  return shape;
}

}  // namespace argand::cli
