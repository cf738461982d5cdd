// Questions about the numbers of a dataset, and datasets made from arrays in memory.
#pragma once

#include <cmath>
#include <cstring>

#include "io/dataset.hpp"

namespace argand::io {

/// A copy of a row-major array.
template <class T>
Dataset dataset_of(const T* values, const Shape& shape) {
  Dataset data = Dataset::of<T>(shape);
  std::memcpy(data.span<T>().data(), values, data.span<T>().size_bytes());
  return data;
}

struct NonFinite {
  /// Its index along the first axis.
  Index row;
  bool is_nan;
};

/// The first NaN or infinity among floats or doubles that have at least one axis.
std::optional<NonFinite> find_non_finite(const Dataset& values);

/// Of the real numbers, or parts, of a file as they are after scaling. Both ends are NaN while there are
/// none.
struct Extremes {
  void add(const Dataset& block);

  double lowest = NAN;
  double highest = NAN;
  /// NaN, and the file's no-data marker.
  Index missing = 0;
};

}  // namespace argand::io
