#pragma once

#include "argand/fractal.hpp"

namespace argand::fractal {

/// Throws `Error` for options that `colorize` would refuse.
void check_colors(const ColorOptions& options);

/// The 8-bit value nearest to a 16-bit one: value / 257, in steps that fit 16-bit lanes.
inline std::uint8_t to_byte(std::uint16_t value) {
  const auto biased = static_cast<std::uint16_t>(std::min<std::uint16_t>(value, 65535 - 128) + 128);
  return static_cast<std::uint8_t>(static_cast<std::uint16_t>(biased - (biased >> 8)) >> 8);
}

}  // namespace argand::fractal
