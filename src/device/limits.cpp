#include "device/limits.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::device {
namespace {

Index max_width(const Limits& limits, ElementType type) {
  return limits.max_texture_size / kernel::texels_per_element(is_complex(type), limits.packed);
}

}  // namespace

Index max_elements(const Limits& limits, ElementType type) {
  return std::min(max_width(limits, type) * limits.max_texture_size, kernel::max_integer(limits.dialect));
}

kernel::Grid texture_grid(const Limits& limits, ElementType type, const Shape& shape) {
  if (type == ElementType::f64 || type == ElementType::c128) {
    fail(ErrorCode::unsupported, "{} has no f64 numbers; use f32, or the device cpu", limits.name);
  }
  const Index count = element_count(shape);
  if (count > max_elements(limits, type)) {
    fail(ErrorCode::unsupported, "the shape {} has {} elements, and {} holds at most {} in one array",
         to_string(shape), count, limits.name, max_elements(limits, type));
  }
  if (count == 0) return {};
  const Index widest = max_width(limits, type);
  if (shape.size() > 1 && shape.back() <= widest && count / shape.back() <= limits.max_texture_size) {
    return {shape.back(), count / shape.back()};
  }
  // Nearly square, since GPUs shade and cache in small square tiles.
  Index width = 1;
  while (width * width < count) width *= 2;
  width = std::min(width, widest);
  return {width, divide_up(count, width)};
}

}  // namespace argand::device
