#pragma once

#include "argand/fractal.hpp"
#include "base/integer.hpp"

namespace argand::fractal::cpu {

/// How a run of samples is to be coloured. A sample's light is
///
///     gain · (its entry of the palette) + ink · (the colour of the set) + shine.
struct Tones {
  static constexpr Index capacity = 1024;

  std::int32_t entries[capacity];
  /// Not for flat shading.
  float gains[capacity];
  /// The ink for distance shading, and the shine for slope shading.
  float extras[capacity];
};

/// Fills `tones` for `count` samples from the sample `first` on. The options have their levels.
void find_tones(const Samples& samples, Index first, Index count, const ColorOptions& options, Tones& tones);

}  // namespace argand::fractal::cpu
