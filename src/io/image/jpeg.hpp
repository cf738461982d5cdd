#pragma once

#include "base/file.hpp"
#include "io/image/row_source.hpp"

namespace argand::io {

bool is_jpeg(Bytes file);

/// 8-bit grey or RGB, turned the way that its Exif orientation says.
Dataset decode_jpeg(Bytes file);

/// Writes 8-bit grey or RGB.
void write_jpeg(OutputFile& file, const Dataset& picture);

/// The same as the rows come, after a comment unless that is empty.
void write_jpeg(OutputFile& file, const RowSource& source, std::string_view comment);

/// Throws `Error` if a JPEG cannot be that large.
void check_jpeg_size(Index rows, Index columns);

}  // namespace argand::io
