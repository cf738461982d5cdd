#pragma once

#include <string>

#include "io/dataset.hpp"
#include "io/png.hpp"
#include "io/table.hpp"

namespace argand::io {

/// Reads an array, a picture, a sound or a table, recognised by its content; "-" is standard input. Throws an
/// `Error` that names the file if it is missing, empty, cut off, damaged or foreign, or holds no numbers.
Dataset read(const std::string& path, const TableOptions& options = {});

/// The same for a file that must be a PNG.
Dataset read_png(const std::string& path, PngText& text);

}  // namespace argand::io
