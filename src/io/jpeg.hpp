#pragma once

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

bool is_jpeg(Bytes file);

/// 8-bit grey or RGB, turned the way that its Exif orientation says.
Dataset decode_jpeg(Bytes file);

/// Writes 8-bit grey or RGB.
void write_jpeg(OutputFile& file, const Dataset& picture);

}  // namespace argand::io
