// Element-by-element work on two strided arrays, for the layouts that the bindings offer beyond the
// library's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "argand/view.hpp"

namespace argand::bindings {

using Index = std::int64_t;

/// Inlined into itself, its loops would be compiled many times over for nothing.
template <class A, class B, class Visit>
[[gnu::noinline]] void zip_from(std::size_t axis, const View<A>& a, A* a_first, const View<B>& b, B* b_first,
                                const Visit& visit) {
  const Index count = a.shape()[axis];
  const Index a_stride = a.strides()[axis];
  const Index b_stride = b.strides()[axis];
  if (axis + 1 < a.shape().size()) {
    for (Index i = 0; i < count; ++i)
      zip_from(axis + 1, a, a_first + i * a_stride, b, b_first + i * b_stride, visit);
  } else if (a_stride == 1 && b_stride == 1) {  // The compiler vectorises this one.
    for (Index i = 0; i < count; ++i) visit(a_first[i], b_first[i]);
  } else {
    for (Index i = 0; i < count; ++i) visit(a_first[i * a_stride], b_first[i * b_stride]);
  }
}

/// Calls `visit(a[i], b[i])` for each index of `a`, which has at least one axis.
template <class A, class B, class Visit>
void zip(const View<A>& a, const View<B>& b, const Visit& visit) {
  zip_from(0, a, a.data(), b, b.data(), visit);
}

/// `count` places along one axis, from `first` on, upwards (`step` 1) or downwards (-1).
template <class T>
View<T> slice(const View<T>& view, std::size_t axis, Index first, Index count, Index step = 1) {
  Shape shape = view.shape();
  Strides strides = view.strides();
  shape[axis] = count;
  strides[axis] *= step;
  return {view.data() + (count > 0 ? first * view.strides()[axis] : 0), shape, strides};
}

}  // namespace argand::bindings
