// The location files of other deep-zoom programs. Their view and formula carry over, and the rest is listed
// as ignored. A formula that argand lacks is refused, since the picture would be of another fractal.
#pragma once

#include "io/scene/scene.hpp"
#include "io/scene/toml.hpp"

namespace argand::io {

/// Kalles Fraktaler's .kfr, which has lines of "Key: value". Nothing if the text has no `Re` or `Im` line.
std::optional<SceneFile> decode_kalles_fraktaler(std::string_view text);

/// Fraktaler 3's .f3.toml. Nothing if the entries have none of its tables.
std::optional<SceneFile> decode_fraktaler3(Entries entries);

}  // namespace argand::io
