#include "base/shape.hpp"

#include <fmt/ranges.h>

#include <cstdlib>

#include "base/error.hpp"

namespace argand {

void Shape::throw_too_many_axes() {
  fail(ErrorCode::invalid_argument, "an array has at most {} axes", max_rank);
}

std::string to_string(const Shape& shape) {
  return fmt::format("({})", fmt::join(shape.begin(), shape.end(), ", "));
}

Index element_count(const Shape& shape) {
  Index nonzero_product = 1;  // An empty array has strides too, and they must not overflow either.
  bool empty = false;
  for (const Index length : shape) {
    if (length < 0) fail(ErrorCode::invalid_argument, "the shape {} has a negative length", to_string(shape));
    empty = empty || length == 0;
    if (__builtin_mul_overflow(nonzero_product, std::max<Index>(length, 1), &nonzero_product) ||
        nonzero_product > max_element_count) {
      fail(ErrorCode::invalid_argument, "the shape {} has more than 2^54 elements", to_string(shape));
    }
  }
  return empty ? 0 : nonzero_product;
}

namespace detail {

Strides row_major_strides(const Shape& shape) {
  element_count(shape);
  Strides strides = shape;
  Index stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = stride;
    stride *= std::max<Index>(shape[axis], 1);
  }
  return strides;
}

void check_strides(const Shape& shape, const Strides& strides) {
  element_count(shape);
  if (strides.size() != shape.size()) {
    fail(ErrorCode::invalid_argument, "the shape {} needs one stride for each axis, not {}", to_string(shape),
         to_string(strides));
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    Index reach = 0;
    if (__builtin_mul_overflow(strides[axis], std::max<Index>(shape[axis] - 1, 1), &reach) ||
        reach > max_element_count || reach < -max_element_count) {
      fail(ErrorCode::invalid_argument, "the strides {} reach past any memory", to_string(strides));
    }
  }
}

void check_element_count(const Shape& shape, std::size_t count) {
  if (static_cast<std::size_t>(element_count(shape)) != count) {
    fail(ErrorCode::invalid_argument, "the shape {} needs {} elements, but the container has {}",
         to_string(shape), element_count(shape), count);
  }
}

}  // namespace detail
}  // namespace argand
