// NumPy's .npy files, as `numpy.lib.format` describes them.
#pragma once

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

bool is_npy(Bytes file);

/// Versions 1 to 3, with any numeric type, byte order and order of axes.
Dataset decode_npy(Bytes file);

/// What comes before the elements, which follow in row-major order.
std::string npy_header(const Shape& shape, Number number, bool complex);

}  // namespace argand::io
