// What the writers of TIFF and OpenEXR share.
#pragma once

#include "io/format.hpp"

namespace argand::io {

/// Gets all the samples as (pages, rows, columns, channels): floats or doubles, or at 8 and 16 bits the
/// integers of a format that holds levels.
using RasterWriter = void (*)(const FileToWrite& target, const Dataset& samples);

/// Three axes are rows, columns and channels if the result is a picture or has at most four channels, unless
/// it is a stack. Otherwise they are pages, rows and columns.
std::unique_ptr<Encoder> raster_encoder(const FileToWrite& target, RasterWriter write);

bool is_raster_shape(const Shape& shape, bool complex);

}  // namespace argand::io
