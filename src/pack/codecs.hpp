// The SIMD codecs. Texels may have any alignment. Encoders clamp what is out of range, and return its count.
#pragma once

#include <cstdint>
#include <span>

#include "pack/layout.hpp"

namespace argand::pack {

std::int64_t encode_clamping(const FloatLayout& layout, std::span<const float> values, std::uint8_t* texels);
std::int64_t encode_clamping(const FloatLayout& layout, std::span<const double> values, std::uint8_t* texels);
std::int64_t encode_clamping(const FixedLayout& layout, std::span<const float> values, std::uint8_t* texels);
std::int64_t encode_clamping(const FixedLayout& layout, std::span<const double> values, std::uint8_t* texels);

void decode_texels(const FloatLayout& layout, const std::uint8_t* texels, std::span<float> values);
void decode_texels(const FloatLayout& layout, const std::uint8_t* texels, std::span<double> values);
void decode_texels(const FixedLayout& layout, const std::uint8_t* texels, std::span<float> values);
void decode_texels(const FixedLayout& layout, const std::uint8_t* texels, std::span<double> values);

}  // namespace argand::pack
