#pragma once

#include <string>

#include "io/format.hpp"
#include "io/image/row_source.hpp"

namespace argand::io {

/// Its annotations are text chunks. Only those whose keyword starts with "argand" are read.
extern const FileFormat png_format;

bool is_png(Bytes file);

/// The stored samples, in 8 or 16 bits, with no gamma or colour profile applied. A palette becomes RGB, a
/// transparent colour becomes an alpha channel, and greys of fewer bits are scaled to 8.
Dataset decode_png(Bytes file, Annotations* text = nullptr);

/// One text chunk, without keeping the samples.
std::optional<std::string> find_png_text(Bytes file, const std::string& keyword);

/// Writes 8- or 16-bit samples of 1 to 4 channels exactly as they are, with no chunk that speaks of colour.
void write_png(OutputFile& file, const Dataset& picture, const Annotations& text = {});

/// The same as the rows come. The file does not depend on `threads`; 0 means one for each processor.
void write_png(OutputFile& file, const RowSource& source, const Annotations& text, int threads = 0);

}  // namespace argand::io
