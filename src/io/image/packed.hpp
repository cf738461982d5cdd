// Arrays of floats stored in PNG files, one texel for each real number, or for each colour of a last axis
// of 3.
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

/// How an array lies in its picture.
struct PackedArray {
  /// False if the format holds colours, and the array does not.
  [[nodiscard]] bool suits_format() const;
  [[nodiscard]] Index texels() const;
  [[nodiscard]] bool wraps() const;
  [[nodiscard]] Index columns() const;
  [[nodiscard]] Index rows() const;
  /// Those that belong to one index of the first two axes.
  [[nodiscard]] Index texels_in_pixel() const;

  pack::Format format;
  Shape shape;
  bool complex;
};

/// What a picture's text chunk says, if it has one. Throws `Error` if that is damaged or of a later version.
std::optional<PackedArray> packing_of(const Annotations& text);

/// Throws `Error`, saying what would suit, unless the array `suits_format`.
void check_suits_format(const PackedArray& array);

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
  /// Floats or doubles. By default, floats for the formats that have an exponent, and doubles for the others.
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
