// Questions about strided host arrays, and copies between them.
#pragma once

#include <cstddef>

#include "base/shape.hpp"

namespace argand {

/// True if the elements lie in row-major order without gaps.
bool is_row_major(const Shape& shape, const Strides& strides);

/// Copies an array between two disjoint layouts.
void copy_strided(const Shape& shape, std::size_t element_bytes, const void* source,
                  const Strides& source_strides, void* target, const Strides& target_strides);

/// The memory that a strided array occupies.
struct Footprint {
  const void* data;
  const Shape& shape;
  const Strides& strides;
  std::size_t element_bytes;
};

/// True if both have the same elements at the same indices.
bool coincide(const Footprint& a, const Footprint& b);

/// True if the arrays share a byte. Arrays that interleave without touching, such as two channels of one
/// picture, do not. Where a bounded search cannot settle it, the answer is true.
bool overlap(const Footprint& a, const Footprint& b);

/// True if two indices may lead to the same element, as with a stride of zero.
bool overlaps_itself(const Shape& shape, const Strides& strides);

}  // namespace argand
