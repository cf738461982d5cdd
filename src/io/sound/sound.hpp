#pragma once

#include <memory>

#include "base/file.hpp"
#include "io/dataset.hpp"

namespace argand::io {

/// The limits of libsndfile, and of FLAC.
inline constexpr Index max_sound_channels = 1024;
inline constexpr Index max_flac_channels = 8;

/// WAV (RF64 too), AIFF, FLAC or Ogg.
bool is_sound(Bytes file);

/// Floats as they are stored, and integers of any width in the high bits of 32.
Decoder sound_decoder(Bytes file);

class SoundWriter {
 public:
  enum class Container { wav, flac };

  /// `bits` is 8, 16, 24, or 32 for floats in a WAV. A WAV that is too long for its header becomes RF64.
  SoundWriter(OutputFile& file, Container container, const Shape& shape, double rate, int bits);
  ~SoundWriter();

  /// Takes floats as they are, or the high bits of 32-bit integers.
  void append(const Dataset& frames);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace argand::io
