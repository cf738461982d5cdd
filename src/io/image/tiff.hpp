#pragma once

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

bool is_tiff(Bytes file);

/// The stored samples, turned upright: (rows, columns[, channels]), with a first axis for the pages if there
/// are several. Overviews are passed over. Unsigned samples of 8 and 16 bits are a picture's, with a full
/// scale, unless the file is a GeoTIFF; all others are measurements. GDAL's no-data marker is reported.
Dataset decode_tiff(Bytes file);

}  // namespace argand::io
