// Arrays of floats stored in PNG files, one texel for each real number.
//
// The first axis is the picture's rows, and the others are its columns; a single axis wraps row by row. A
// complex number is two texels side by side, real part first. A text chunk with the keyword `argand:pack`
// describes the array, in the form "version=1 format=float24 shape=344,403 type=real".
#pragma once

#include <optional>
#include <string>

#include "argand/pack.hpp"
#include "io/output.hpp"

namespace argand::io {

struct PackingLoss {
  Index clamped = 0;
  double largest_error = 0;
};

/// `values` are floats or doubles, real or complex.
PackingLoss write_packed(Output& output, const Dataset& values, const pack::Format& format,
                         const pack::EncodeOptions& options);

struct Unpacked {
  Dataset values;
  pack::Format format;
};

/// `format` is needed for a picture without the text chunk, whose shape is then (rows, columns).
Unpacked read_packed(const std::string& path, const std::optional<pack::Format>& format);

}  // namespace argand::io
