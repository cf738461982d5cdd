#pragma once

#include <string>

#include "io/dataset.hpp"
#include "io/png.hpp"

namespace argand::io {

/// Reads an array, a picture or a sound, recognised by its content; "-" is standard input. Throws an `Error`
/// that names the file if it is missing, empty, cut off, damaged or foreign, or holds no numbers.
Dataset read(const std::string& path);

/// The same for a file that must be a PNG.
Dataset read_png(const std::string& path, PngText& text);

}  // namespace argand::io
