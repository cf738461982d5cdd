#include "signal/imaging/grid.hpp"

namespace argand::signal {

AxisTables tables_of_frequencies(const Shape& shape, double (*of)(double)) {
  AxisTables tables(shape.size());
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const Index length = shape[axis];
    for (Index k = 0; k < (axis + 1 == shape.size() ? length / 2 + 1 : length); ++k)
      tables[axis].push_back(
          of(static_cast<double>(2 * k <= length ? k : k - length) / static_cast<double>(length)));
  }
  return tables;
}

AxisTables windows_for(const Shape& shape, std::string_view name) {
  window(name, 1);  // It refuses a wrong name.
  AxisTables windows;
  for (const Index length : shape)
    windows.push_back(window(length < shortest_window ? "boxcar" : name, length));
  return windows;
}

template <class Real>
AlignedArray<Real> faded(const View<const Real>& image, const AxisTables& windows) {
  AlignedArray<Real> values(element_count(image.shape()));
  copy_samples(image, View(values.data(), image.shape()));
  // Relative to one sample, so that a flat image becomes exactly zero.
  const double level = values[0];
  double sum = 0;
  double weights = 0;
  for_each_element(windows, 1, std::multiplies(), [&](Index i, double weight) {
    sum += weight * (values[i] - level);
    weights += weight;
  });
  const double mean = level + sum / weights;
  for_each_element(windows, 1, std::multiplies(), [&](Index i, double weight) {
    values[i] = static_cast<Real>(weight * (values[i] - mean));
  });
  return values;
}

template AlignedArray<float> faded(const View<const float>&, const AxisTables&);
template AlignedArray<double> faded(const View<const double>&, const AxisTables&);

}  // namespace argand::signal
