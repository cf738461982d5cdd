#include <algorithm>

#include "pack/codecs.hpp"

namespace argand::pack {
namespace {

/// From 0 to `highest`. NaN gives 0.
double within(double value, double highest) { return value > 0 ? std::min(value, highest) : 0; }

std::array<double, 3> colour_within(const double* colour, double highest) {
  return {within(colour[0], highest), within(colour[1], highest), within(colour[2], highest)};
}

/// Of a number that is not negative. A tie goes up, as OpenGL's specification has it for RGB9_E5.
std::uint32_t nearest_whole(double value) { return static_cast<std::uint32_t>(std::floor(value + 0.5)); }

}  // namespace

void DepthLayout::encode(const double* value, std::uint8_t* texel) const {
  double rest = std::rint(within(*value, 1) * steps);
  for (int digit = 0; digit < 4; ++digit) {
    const int channel = is_reversed ? 3 - digit : digit;
    texel[channel] = static_cast<std::uint8_t>(std::min(rest / worths[channel], 255.0));
    rest -= texel[channel] * worths[channel];
  }
}

void DepthLayout::decode(const std::uint8_t* texel, double* value) const {
  *value =
      (texel[0] * worths[0] + texel[1] * worths[1] + texel[2] * worths[2] + texel[3] * worths[3]) / steps;
}

void SharedExponentLayout::encode(const double* colour, std::uint8_t* texel) const {
  const std::array<double, 3> kept = colour_within(colour, largest());
  const double brightest = std::ranges::max(kept);
  int exponent = lowest_exponent;
  if (brightest > 0) exponent = std::max(exponent, std::ilogb(brightest) + 1 - mantissa_bits + bias);
  if (nearest_whole(brightest / step(exponent)) == mantissa_codes()) ++exponent;

  const double unit = step(exponent);
  std::uint32_t word = 0;
  for (int channel = 0; channel < 3; ++channel)
    word |= nearest_whole(kept[channel] / unit) << channel * mantissa_bits;
  if (word != 0) word |= static_cast<std::uint32_t>(exponent) << 3 * mantissa_bits;
  for (int byte = 0; byte < 4; ++byte) texel[byte] = static_cast<std::uint8_t>(word >> 8 * byte);
}

void SharedExponentLayout::decode(const std::uint8_t* texel, double* colour) const {
  std::uint32_t word = 0;
  for (int byte = 0; byte < 4; ++byte) word |= std::uint32_t{texel[byte]} << 8 * byte;
  const auto exponent = static_cast<int>(word >> 3 * mantissa_bits);
  const double unit = exponent < lowest_exponent ? 0 : step(exponent);
  for (int channel = 0; channel < 3; ++channel)
    colour[channel] = (word >> channel * mantissa_bits & ((1U << mantissa_bits) - 1)) * unit;
}

void MultiplierLayout::encode(const double* colour, std::uint8_t* texel) const {
  const std::array<double, 3> kept = colour_within(colour, largest);
  const double multiplier = std::max(std::ceil(std::ranges::max(kept) / largest * 255), 1.0);
  for (int channel = 0; channel < 3; ++channel)
    texel[channel] = static_cast<std::uint8_t>(nearest_whole(kept[channel] / largest * 65025 / multiplier));
  texel[3] = static_cast<std::uint8_t>(multiplier);
}

void MultiplierLayout::decode(const std::uint8_t* texel, double* colour) const {
  for (int channel = 0; channel < 3; ++channel)
    colour[channel] = texel[channel] * texel[3] / 65025.0 * largest;
}

template <class Real>
std::int64_t encode_clamping(const EngineLayout& layout, std::span<const Real> values, std::uint8_t* texels) {
  const auto encode_all = [&]<class Kind>(const Kind kind) {
    std::int64_t clamped = 0;
    for (std::size_t first = 0; first < values.size(); first += Kind::channels, texels += texel_bytes) {
      std::array<double, Kind::channels> numbers{};
      std::copy_n(&values[first], Kind::channels, numbers.begin());
      for (const double number : numbers) clamped += kind.is_out_of_range(number) ? 1 : 0;
      kind.encode(numbers.data(), texels);
    }
    return clamped;
  };
  return std::visit(encode_all, layout);
}

template <class Real>
void decode_texels(const EngineLayout& layout, const std::uint8_t* texels, std::span<Real> values) {
  const auto decode_all = [&]<class Kind>(const Kind kind) {
    for (std::size_t first = 0; first < values.size(); first += Kind::channels, texels += texel_bytes) {
      std::array<double, Kind::channels> numbers{};
      kind.decode(texels, numbers.data());
      for (int channel = 0; channel < Kind::channels; ++channel)
        values[first + channel] = static_cast<Real>(numbers[channel]);
    }
  };
  std::visit(decode_all, layout);
}

template std::int64_t encode_clamping(const EngineLayout&, std::span<const float>, std::uint8_t*);
template std::int64_t encode_clamping(const EngineLayout&, std::span<const double>, std::uint8_t*);
template void decode_texels(const EngineLayout&, const std::uint8_t*, std::span<float>);
template void decode_texels(const EngineLayout&, const std::uint8_t*, std::span<double>);

}  // namespace argand::pack
