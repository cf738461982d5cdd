// The recordings in a sound file. libsndfile reads the first of files that were joined, and takes one that is
// cut off for a shorter one, so these look at the container first. Each throws `Error` for a cut-off file.
#pragma once

#include <optional>
#include <vector>

#include "base/file.hpp"
#include "base/integer.hpp"

namespace argand::io {

inline constexpr std::size_t max_sound_streams = 256;

struct SoundStream {
  Bytes bytes;
  /// Whether it is known to be whole.
  bool is_checked = false;
  /// The place of a length of four bytes that its writer has left at zero.
  std::optional<Index> missing_length{};
};

struct SoundStreams {
  std::vector<SoundStream> streams;
  /// After the last of them, other than tags.
  Index unread_bytes = 0;
};

/// WAV and AIFF.
SoundStreams chunked_streams(Bytes file);
SoundStreams ogg_streams(Bytes file);
SoundStreams flac_streams(Bytes file);
SoundStreams mp3_streams(Bytes file);

/// Some taggers put an ID3v2 block before any kind of sound file.
Bytes without_tag(Bytes file);

/// A program that writes to a pipe cannot go back to fill in a length, and leaves one near 2^31 or 2^32.
bool is_placeholder(std::uint64_t length);

}  // namespace argand::io
