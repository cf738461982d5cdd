// Decodes sound in memory, through libsndfile.
#pragma once

#include "io/dataset.hpp"
#include "io/sound/streams.hpp"

namespace argand::io {

/// Whether libsndfile can open it.
bool is_sound(Bytes file);

/// The streams one after the other: floats as they are stored, and integers of any width in the high bits of
/// 32. Throws `Error` unless they have one rate and as many channels.
Decoder sound_decoder(const SoundStreams& found);

}  // namespace argand::io
