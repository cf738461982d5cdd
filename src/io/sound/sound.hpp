// Sound files, through libsndfile.
#pragma once

#include "base/integer.hpp"

namespace argand::io {

/// The limit of libsndfile.
inline constexpr Index max_sound_channels = 1024;

}  // namespace argand::io
