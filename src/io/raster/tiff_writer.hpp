#pragma once

#include "io/format.hpp"

namespace argand::io {

/// A `RasterWriter`. The file is not compressed, so that any program reads it, and from 4 GB on is a BigTIFF.
void write_tiff(const FileToWrite& target, const Dataset& samples);

}  // namespace argand::io
