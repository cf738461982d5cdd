// SIMD codecs for the floats of fewer than 32 bits.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pack/layout.hpp"

namespace argand::pack {

/// Clamps the values that are out of range, and returns their number.
std::int64_t encode_short_floats(const Layout& layout, const float* values, std::size_t count,
                                 std::uint8_t* texels);

void decode_short_floats(const Layout& layout, const std::uint8_t* texels, std::size_t count, float* values);

}  // namespace argand::pack
