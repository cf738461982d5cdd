// Palettes as people give them: by name, as a list of colours, or as a Fractint .map file.
#pragma once

#include <filesystem>

#include "argand/fractal.hpp"
#include "base/file.hpp"

namespace argand::io {

/// "#ff8000" or "#f80", with or without the "#".
std::uint32_t parse_color(std::string_view text);

/// Lines of red, green and blue from 0 to 255, each with any remark after them. Of a full map of 256, the
/// first is the colour of the set, as Fractint's bands never use it.
fractal::Palette decode_map(Bytes file);

/// A name, colours with commas between them, or the path of a map from `folder`.
fractal::Palette find_palette(std::string_view text, const std::filesystem::path& folder);

}  // namespace argand::io
