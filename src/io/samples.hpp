// Results as the samples of a picture or a sound. They come as floats, doubles or 16-bit pixels, and of
// complex numbers the real part is taken.
#pragma once

#include <cmath>

#include "io/dataset.hpp"

namespace argand::io {

/// What the conversions have met so far.
struct SampleTally {
  /// Throws `Error` if the imaginary parts, which were dropped, are more than rounding errors.
  void check_real() const;

  Index count = 0;
  Index clipped = 0;
  /// Before clipping.
  double lowest = INFINITY;
  double highest = -INFINITY;
  /// What they were clipped to.
  double floor = 0;
  double ceiling = 0;
  double energy = 0;
  double imaginary_energy = 0;
};

/// From 0..1, or from stored values, to 8 or 16 bits. Throws `Error` for NaN and infinity.
Dataset to_pixels(const Dataset& data, int bits, SampleTally& tally);

/// From -1..1 to the high 8, 16 or 24 bits of 32, or to floats for 32 bits.
Dataset to_sound_samples(const Dataset& data, int bits, SampleTally& tally);

/// To floats or doubles, by the `bits`. NaN and infinity stay.
Dataset to_floats(const Dataset& data, int bits, SampleTally& tally);

/// Stretches floats or doubles to fill 0..1, or for a sound scales them to reach -1 or 1. A picture's alpha
/// stays as it is. Returns the two values that have become the ends.
std::pair<double, double> rescale(Dataset& data, Medium medium);

/// True if floats or doubles are, up to a transform's rounding, the levels of a 16-bit picture and not those
/// of an 8-bit one.
bool has_16_bit_levels(const Dataset& data);

}  // namespace argand::io
