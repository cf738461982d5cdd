// Arrays of floats stored in PNG files, one texel for each real number.
//
// The first axis is the picture's rows, and the others are its columns; a single axis wraps row by row. A
// complex number is two texels side by side, real part first. A text chunk with the keyword `argand:pack`
// describes the array, in the form "version=1 format=linear16 range=236,1076 shape=344,403 type=real".
#pragma once

#include <optional>
#include <string>

#include "argand/pack.hpp"
#include "io/image/png.hpp"
#include "io/output.hpp"

namespace argand::io {

/// "LO,HI".
std::optional<pack::Range> parse_range(std::string_view text);

/// `values` are floats or doubles, real or complex.
void write_packed(Output& output, const Dataset& values, const pack::Format& format,
                  const pack::EncodeOptions& options);

struct UnpackOptions {
  /// Needed for a picture without the text chunk, whose shape is then (rows, columns). With the chunk, they
  /// must agree.
  std::optional<std::string> format{};
  std::optional<pack::Range> range{};
  /// Floats or doubles. By default, floats for the float formats and doubles for the others.
  std::optional<Number> number{};
};

struct Unpacked {
  Dataset values;
  pack::Format format;
};

/// Of a picture as `decode_png` gives it.
Unpacked unpack(const Dataset& picture, const Annotations& text, const UnpackOptions& options);

Unpacked read_packed(const std::string& path, const UnpackOptions& options);

}  // namespace argand::io
