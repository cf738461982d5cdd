// Conversions between f32 and the bits of the two 16-bit formats. They round to the nearest, and ties to
// even. They have no branches, so loops over them are vectorised, and they do no arithmetic on subnormal
// floats, which a host may have set the processor to flush.
#pragma once

#include <cstdint>

namespace argand {

[[gnu::always_inline]] inline std::uint32_t float_bits(float value) {
  return __builtin_bit_cast(std::uint32_t, value);
}
[[gnu::always_inline]] inline float float_with_bits(std::uint32_t bits) {
  return __builtin_bit_cast(float, bits);
}

/// The exponent of an f32 is biased by this much more than that of an f16.
inline constexpr std::uint32_t f16_rebias = std::uint32_t{127 - 15} << 23;

[[gnu::always_inline]] inline float from_f16(std::uint32_t bits) {
  const auto size = static_cast<std::int32_t>(bits & 0x7fff);
  const std::uint32_t subnormal = float_bits(static_cast<float>(size) * 0x1p-24F);
  const std::uint32_t normal = (size << 13) + (size < 0x7c00 ? f16_rebias : 2 * f16_rebias);
  return float_with_bits((size < 0x400 ? subnormal : normal) | (bits & 0x8000) << 16);
}

[[gnu::always_inline]] inline std::uint16_t to_f16(float value) {
  const std::uint32_t bits = float_bits(value);
  const auto size = static_cast<std::int32_t>(bits & 0x7fffffff);
  // The last place of 0.5 is the least subnormal f16, so the addition does the rounding.
  const std::uint32_t subnormal = float_bits(float_with_bits(size) + 0.5F) - float_bits(0.5F);
  const std::uint32_t normal = (size - f16_rebias + 0xfff + (size >> 13 & 1)) >> 13;
  const std::uint32_t finite = size < 0x38800000 ? subnormal : normal;
  const std::uint32_t beyond = size > 0x7f800000 ? 0x7e00 : 0x7c00;
  return static_cast<std::uint16_t>((size < 0x47800000 ? finite : beyond) | (bits >> 16 & 0x8000));
}

[[gnu::always_inline]] inline float from_bf16(std::uint32_t bits) { return float_with_bits(bits << 16); }

[[gnu::always_inline]] inline std::uint16_t to_bf16(float value) {
  const std::uint32_t bits = float_bits(value);
  const bool is_nan = static_cast<std::int32_t>(bits & 0x7fffffff) > 0x7f800000;
  return static_cast<std::uint16_t>((is_nan ? 0x7fc00000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

}  // namespace argand
