#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "argand/fractal.hpp"

namespace argand::fractal {

/// Red, green and blue in linear light, from 0 to 1.
using Light = std::array<float, 3>;

/// The sRGB transfer function of IEC 61966-2-1, both ways, for values from 0 to 1.
inline float to_linear(float stored) {
  return stored <= 0.04045F ? stored / 12.92F : std::pow((stored + 0.055F) / 1.055F, 2.4F);
}
inline float to_srgb(float linear) {
  return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// A closed loop of colours. Counts grow without bound towards the set and with depth, so the loop is
/// travelled at the pace of their logarithm, which keeps the bands about equally wide.
struct detail::PaletteState {
  /// Neighbouring entries differ by less than one step of an 8-bit picture.
  static constexpr int loop_size = 4096;
  /// Smooth values below this, the far surroundings of the set, stay close to the first colour.
  static constexpr float knee = 12;
  /// How many times the count must double for one trip round the loop.
  static constexpr float doublings_per_loop = 7.5F;

  [[nodiscard]] const Light& color_of(float smooth) const {
    if (std::isnan(smooth)) return inside;
    const float trips = std::log2(1 + std::max(smooth, 0.0F) * (1 / knee)) * (1 / doublings_per_loop);
    return loop[static_cast<unsigned>(trips * loop_size) % loop_size];
  }

  Light inside;
  std::array<Light, loop_size> loop;
};

}  // namespace argand::fractal
