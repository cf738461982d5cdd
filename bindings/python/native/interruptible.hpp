#pragma once

#include <algorithm>

#include "conversions.hpp"
#include "zip.hpp"

namespace argand::python {

/// An array as a source, for a caller that does not hold the GIL. A long one passes in blocks, between which
/// Ctrl-C is noticed.
template <class T>
signal::Source<T> interruptible(const Input& array) {
  constexpr std::size_t most_at_once = 1 << 24;  // About a tenth of a second's work.
  const View<const T> whole = view_of<const T>(array);
  if (array.size() <= most_at_once) return whole;
  return {whole.shape(), [whole](std::int64_t first, const View<T>& block) {
            if (const nb::gil_scoped_acquire acquire; PyErr_CheckSignals() != 0) throw nb::python_error();
            const View<const T> rows = bindings::slice(whole, 0, first, block.shape()[0]);
            if (rows.strides() == block.strides())
              return void(std::copy_n(rows.data(), element_count(block.shape()), block.data()));
            bindings::zip(rows, block, [](const T& from, T& to) { to = from; });
          }};
}

}  // namespace argand::python
