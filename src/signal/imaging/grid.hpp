// Row-major arrays of any number of axes, and their spectra.
#pragma once

#include "signal/blocks.hpp"

namespace argand::signal {

/// A number for each place along each axis.
using AxisTables = std::vector<std::vector<double>>;

/// Calls `action(first, place)` for each line along the last axis, with the number and the indices of its
/// first element.
template <class Action>
void for_each_line(const Shape& shape, const Action& action) {
  Shape place = shape;
  std::fill_n(&place[0], place.size(), 0);
  for (Index first = 0, size = element_count(shape); first < size; first += shape.back()) {
    action(first, place);
    for (Index axis = std::ssize(shape) - 2; axis >= 0 && ++place[axis] == shape[axis]; --axis)
      place[axis] = 0;
  }
}

/// Calls `action(element, value)` with the numbers of each element's places, joined by `join`.
template <class Join, class Action>
void for_each_element(const AxisTables& tables, double neutral, const Join& join, const Action& action) {
  Shape shape;
  for (const std::vector<double>& table : tables) shape.push_back(std::ssize(table));
  for_each_line(shape, [&](Index first, const Shape& place) {
    double outer = neutral;
    for (std::size_t axis = 0; axis + 1 < shape.size(); ++axis)
      outer = join(outer, tables[axis][place[axis]]);
    const double* inner = tables.back().data();
    for (Index i = 0; i < shape.back(); ++i) action(first + i, join(outer, inner[i]));
  });
}

/// `of(f)` for the frequency f of each bin of a real transform, in cycles a sample.
AxisTables tables_of_frequencies(const Shape& shape, double (*of)(double));

/// How many bins of the whole spectrum each bin along the halved axis stands for.
inline double copies_of_bin(Index bin, Index length) { return bin == 0 || 2 * bin == length ? 1 : 2; }

/// Throws `Error` if it has no axis, no samples or no data.
template <class T>
void check_image(const View<T>& image, const char* name) {
  if (image.shape().empty() || element_count(image.shape()) == 0 || image.data() == nullptr)
    fail(ErrorCode::invalid_argument, "{} is empty: its shape is {}", name, to_string(image.shape()));
}

template <class T>
View<T> box_of(const View<T>& array, const Shape& first, const Shape& shape) {
  T* data = array.data();
  for (std::size_t axis = 0; axis < shape.size(); ++axis) data += first[axis] * array.strides()[axis];
  return {data, shape, array.strides()};
}

template <class Real>
AlignedArray<std::complex<Real>> spectrum_by(const fft::Plan<Real>& plan, const AlignedArray<Real>& values) {
  AlignedArray<std::complex<Real>> spectrum(element_count(plan.spectrum_shape()));
  plan.forward(values, spectrum);
  return spectrum;
}

inline constexpr Index shortest_window = 4;

/// The window of that name along each axis, and none along a shorter axis than that.
AxisTables windows_for(const Shape& shape, std::string_view name);

/// A copy that has lost its weighted mean, and is then multiplied by the windows.
template <class Real>
AlignedArray<Real> faded(const View<const Real>& image, const AxisTables& windows);

}  // namespace argand::signal
