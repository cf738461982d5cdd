// Compiles both kinds of codec for each instruction set, and chooses among them. They share this file because
// reading Highway's headers is most of the work of compiling either.
#include <algorithm>
#include <array>

#include "pack/codecs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pack/simd_codec.cpp"
#include <hwy/foreach_target.h>

#include "pack/fixed_codec-inl.hpp"
#include "pack/float_codec-inl.hpp"

// Highway looks for the functions here.
namespace argand::pack::HWY_NAMESPACE {
using fixed::quantize_doubles;
using fixed::quantize_floats;
using fixed::restore_doubles;
using fixed::restore_floats;
using floating::round_doubles;
using floating::shorten;
using floating::widen;
}  // namespace argand::pack::HWY_NAMESPACE

#if HWY_ONCE
namespace argand::pack {
namespace {

HWY_EXPORT(quantize_floats);
HWY_EXPORT(quantize_doubles);
HWY_EXPORT(restore_floats);
HWY_EXPORT(restore_doubles);
HWY_EXPORT(shorten);
HWY_EXPORT(widen);
HWY_EXPORT(round_doubles);

/// Doubles pass through floats in blocks that stay in L1. Calls `action(first, floats)` for each.
template <class Action>
void for_each_block(std::size_t count, const Action& action) {
  std::array<float, 2048> block;
  for (std::size_t first = 0; first < count; first += block.size()) {
    action(first, std::span(block).first(std::min(block.size(), count - first)));
  }
}

}  // namespace

std::int64_t encode_clamping(const FixedLayout& layout, std::span<const float> values, std::uint8_t* texels) {
  return HWY_DYNAMIC_DISPATCH(quantize_floats)(layout, values, texels);
}

std::int64_t encode_clamping(const FixedLayout& layout, std::span<const double> values,
                             std::uint8_t* texels) {
  return HWY_DYNAMIC_DISPATCH(quantize_doubles)(layout, values, texels);
}

void decode_texels(const FixedLayout& layout, const std::uint8_t* texels, std::span<float> values) {
  HWY_DYNAMIC_DISPATCH(restore_floats)(layout, texels, values);
}

void decode_texels(const FixedLayout& layout, const std::uint8_t* texels, std::span<double> values) {
  HWY_DYNAMIC_DISPATCH(restore_doubles)(layout, texels, values);
}

std::int64_t encode_clamping(const FloatLayout& layout, std::span<const float> values, std::uint8_t* texels) {
  if (!layout.is_ieee32()) return HWY_DYNAMIC_DISPATCH(shorten)(layout, values, texels);
  if (!values.empty()) std::memcpy(texels, values.data(), values.size_bytes());
  return 0;
}

std::int64_t encode_clamping(const FloatLayout& layout, std::span<const double> values,
                             std::uint8_t* texels) {
  if (layout.is_ieee32()) return HWY_DYNAMIC_DISPATCH(round_doubles)(layout, values, texels);
  std::int64_t clamped = 0;
  for_each_block(values.size(), [&](std::size_t first, std::span<float> floats) {
    clamped +=
        HWY_DYNAMIC_DISPATCH(round_doubles)(layout, values.subspan(first, floats.size()), floats.data());
    encode_clamping(layout, floats, texels + first * texel_bytes);
  });
  return clamped;
}

void decode_texels(const FloatLayout& layout, const std::uint8_t* texels, std::span<float> values) {
  if (!layout.is_ieee32()) return HWY_DYNAMIC_DISPATCH(widen)(layout, texels, values);
  if (!values.empty()) std::memcpy(values.data(), texels, values.size_bytes());
}

void decode_texels(const FloatLayout& layout, const std::uint8_t* texels, std::span<double> values) {
  for_each_block(values.size(), [&](std::size_t first, std::span<float> floats) {
    decode_texels(layout, texels + first * texel_bytes, floats);
    std::ranges::copy(floats, &values[first]);
  });
}

}  // namespace argand::pack
#endif
