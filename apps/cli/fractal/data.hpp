// What the fractal library returns, as data for files and transforms.
#pragma once

#include <algorithm>

#include "argand/fractal.hpp"
#include "io/dataset.hpp"

namespace argand::cli {

template <class T>
io::Dataset to_dataset(std::span<const T> values, const Shape& shape) {
  io::Dataset data = io::Dataset::of<T>(shape);
  std::ranges::copy(values, data.span<T>().begin());
  return data;
}

inline io::Dataset to_dataset(const fractal::Picture& picture) {
  io::Dataset data = to_dataset(picture.rgb16(), {picture.height(), picture.width(), 3});
  data.medium = io::Medium::picture;
  data.full_scale = 65535;
  return data;
}

}  // namespace argand::cli
