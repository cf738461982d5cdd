#pragma once

#include <map>
#include <string>

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

/// The text chunks of a PNG file, by keyword.
using PngText = std::map<std::string, std::string>;

bool is_png(Bytes file);

/// The stored samples, in 8 or 16 bits, with no gamma or colour profile applied. A palette becomes RGB, a
/// transparent colour becomes an alpha channel, and greys of fewer bits are scaled to 8.
Dataset decode_png(Bytes file, PngText* text = nullptr);

/// Writes 8- or 16-bit samples of 1 to 4 channels exactly as they are, with no chunk that speaks of colour.
void write_png(OutputFile& file, const Dataset& picture, const PngText& text = {});

}  // namespace argand::io
