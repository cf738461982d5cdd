// NumPy's .npy files, as `numpy.lib.format` describes them.
#pragma once

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

bool is_npy(Bytes file);

/// Versions 1 to 3, with any numeric type, byte order and order of axes.
Dataset decode_npy(Bytes file);

struct NpyHeader {
  struct Element {
    Number number;
    bool complex;
    bool swapped;
  };

  Element element;
  bool fortran_order;
  Shape shape;
  /// From the start of the file to the elements.
  std::size_t bytes = 0;
};

/// The two steps of `decode_npy`, for a file that is not whole in memory. `fill` gives the stored elements.
NpyHeader parse_npy_header(Bytes file);
Dataset read_npy_elements(const NpyHeader& header, Index available,
                          const std::function<void(std::span<std::uint8_t>)>& fill);

/// What comes before the elements, which follow in row-major order.
std::string npy_header(const Shape& shape, Number number, bool complex);

}  // namespace argand::io
