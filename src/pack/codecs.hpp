// The codecs. Texels may have any alignment. Encoders clamp what is out of range, and return its count.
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

/// For floats and doubles. Unlike the others, these take a texel at a time.
template <class Real>
std::int64_t encode_clamping(const EngineLayout& layout, std::span<const Real> values, std::uint8_t* texels);
template <class Real>
void decode_texels(const EngineLayout& layout, const std::uint8_t* texels, std::span<Real> values);

}  // namespace argand::pack
