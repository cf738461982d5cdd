// Results as the samples of a picture or a sound. They come as floats, doubles or 16-bit pixels, and of
// complex numbers the real part is taken.
#pragma once

#include "io/dataset.hpp"

namespace argand::io {

/// What the conversions have met so far.
struct SampleTally {
  /// Throws `Error` if the imaginary parts, which were dropped, are more than rounding errors.
  void check_real() const;

  Index count = 0;
  Index clipped = 0;
  /// Before clipping. They include zero.
  double lowest = 0;
  double highest = 0;
  double energy = 0;
  double imaginary_energy = 0;
};

/// From 0..1 to 8 or 16 bits. Throws `Error` for NaN and infinity.
Dataset to_pixels(const Dataset& data, int bits, SampleTally& tally);

/// From -1..1 to the high 8, 16 or 24 bits of 32, or to floats for 32 bits.
Dataset to_sound_samples(const Dataset& data, int bits, SampleTally& tally);

/// True if floats or doubles are, up to a transform's rounding, the levels of a 16-bit picture and not those
/// of an 8-bit one.
bool has_16_bit_levels(const Dataset& data);

}  // namespace argand::io
