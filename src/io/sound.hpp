#pragma once

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

/// libsndfile's limit.
inline constexpr Index max_sound_channels = 1024;

/// WAV (RF64 too), AIFF, FLAC or Ogg.
bool is_sound(Bytes file);

/// Floats as they are stored, and integers of any width in the high bits of 32.
Dataset decode_sound(Bytes file);

/// Writes floats as they are, or the high `bits` (8, 16 or 24) of 32-bit integers.
void write_wav(OutputFile& file, const Dataset& sound, int bits);

}  // namespace argand::io
