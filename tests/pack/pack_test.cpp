#include "argand/pack.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "pack/support.hpp"
#include "support/errors.hpp"

namespace argand::pack {
namespace {

using test::fails_with;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::uint32_t float24_infinity = 127 << 16;

/// The definition of float24.
double value_of(std::uint32_t code) {
  const int exponent = static_cast<int>(code >> 16 & 127);
  const double fraction = (code & 0xffff) / 65536.0;
  double magnitude = std::ldexp(1 + fraction, exponent - 63);
  if (exponent == 0) magnitude = std::ldexp(fraction, -62);
  if (exponent == 127) magnitude = fraction == 0 ? infinity : NAN;
  return code >> 23 == 1 ? -magnitude : magnitude;
}

/// The code of the nearest finite float24, by bisection over the codes, which are in the order of their
/// values.
std::uint32_t nearest_code(double value) {
  const double magnitude = std::abs(value);
  std::uint32_t below = 0;
  std::uint32_t above = float24_infinity - 1;
  while (above - below > 1) {
    const std::uint32_t middle = (below + above) / 2;
    (value_of(middle) <= magnitude ? below : above) = middle;
  }
  const double halfway = (value_of(below) + value_of(above)) / 2;
  const bool up = magnitude > halfway || (magnitude == halfway && above % 2 == 0);
  return (up ? above : below) | (std::signbit(value) ? 1U << 23 : 0);
}

Bytes texels_of(const std::vector<std::uint32_t>& codes) {
  Bytes texels;
  for (const std::uint32_t code : codes) {
    for (const std::uint32_t byte : {code >> 16, code >> 8, code, 255U}) texels.push_back(byte & 255);
  }
  return texels;
}

/// For each exponent of float24: codes, the points halfway to the next code, and their neighbours in `Real`.
template <class Real>
std::vector<Real> values_around_ties() {
  std::vector<Real> values;
  for (std::uint32_t exponent = 0; exponent < 127; ++exponent) {
    for (const std::uint32_t mantissa : {0, 1, 2, 0x7fff, 0x8000, 0xfffd, 0xfffe, 0xffff}) {
      const std::uint32_t code = exponent << 16 | mantissa;
      const double next = code + 1 == float24_infinity ? 0x1p64 : value_of(code + 1);
      for (const double point : {value_of(code), (value_of(code) + next) / 2}) {
        const auto x = static_cast<Real>(point);
        values.insert(values.end(), {x, -x, std::nextafter(x, Real{0}), -std::nextafter(x, Real{1e30F})});
      }
    }
  }
  return values;
}

template <class Real>
Bytes nearest_texels(const std::vector<Real>& values) {
  std::vector<std::uint32_t> codes(values.size());
  std::transform(values.begin(), values.end(), codes.begin(), nearest_code);
  return texels_of(codes);
}

using Float24 = OnInstructionSet;
INSTANTIATE_TEST_SUITE_P(InstructionSets, Float24, instruction_sets(), instruction_set_name);

TEST_P(Float24, EveryCodeDecodesToItsDefinitionAndBack) {
  std::vector<std::uint32_t> codes(1 << 16);
  for (std::uint32_t red = 0; red < 256; ++red) {
    for (std::uint32_t i = 0; i < codes.size(); ++i) codes[i] = red << 16 | i;
    const std::vector<float> values = decoded("float24", texels_of(codes));
    for (std::uint32_t i = 0; i < codes.size(); ++i) {
      const double expected = value_of(codes[i]);
      if (std::isnan(expected) && std::isnan(values[i])) {
        codes[i] |= 0x8000;  // It comes back quiet.
      } else if (values[i] != expected || std::signbit(values[i]) != std::signbit(expected)) {
        FAIL() << "code " << codes[i] << " gave " << values[i];
      }
    }
    ASSERT_TRUE(encoded("float24", values) == texels_of(codes)) << "with R = " << red;
  }
}

TEST_P(Float24, RoundsToNearestWithTiesToEven) {
  std::vector<float> values = values_around_ties<float>();
  std::mt19937 generator(1);
  while (values.size() < 50001) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(generator()));
    if (std::isfinite(value)) values.push_back(value);
  }
  EXPECT_TRUE(encoded("float24", values, {.clamp = true}) == nearest_texels(values));
}

TEST_P(Float24, DoublesAreRoundedOnce) {
  const std::vector<double> values = values_around_ties<double>();
  EXPECT_TRUE(encoded("float24", values, {.clamp = true}) == nearest_texels(values));
}

TEST(Pack, TheBytesNeverChange) {
  const std::vector<float> values{0, 0.15625, 0.5, 123.456, -123.456, 768, 3154.138916015625, 2147483647.0};
  EXPECT_EQ(encoded("ieee32", values),
            (Bytes{0,   0,   0,   0,   0, 0, 32, 62, 0,  0,  0,  63, 121, 233, 246, 66,
                   121, 233, 246, 194, 0, 0, 64, 68, 57, 34, 69, 69, 0,   0,   0,   79}));
  EXPECT_EQ(encoded("float24", values),
            (Bytes{0,   0,   0,   255, 60, 64,  0, 255, 62, 0,   0,  255, 69, 237, 211, 255,
                   197, 237, 211, 255, 72, 128, 0, 255, 74, 138, 68, 255, 94, 0,   0,   255}));
}

TEST(Pack, Ieee32KeepsEveryBit) {
  const Bytes texels{1, 0, 0, 0, 0, 0, 0, 128, 1, 0, 128, 255, 255, 255, 127, 127};
  const std::vector<float> values = decoded("ieee32", texels);
  EXPECT_EQ(values.front(), std::numeric_limits<float>::denorm_min());
  EXPECT_EQ(values.back(), std::numeric_limits<float>::max());
  EXPECT_EQ(encoded("ieee32", values), texels);
}

TEST(Pack, ANanWithOnlyLowBitsDoesNotBecomeInfinity) {
  EXPECT_EQ(encoded("float24", std::vector{std::bit_cast<float>(0x7f800001U)}), (Bytes{127, 128, 0, 255}));
}

TEST(Pack, ValuesOutOfRangeAreRefusedOrClamped) {
  const std::vector<float> values{1, 1e20F, INFINITY, -3e30F, NAN, 2e19F};
  EXPECT_TRUE(fails_with(ErrorCode::unsupported,
                         "3 values, from -3e+30 to 1e+20, are out of range for float24",
                         [&] { encoded("float24", values); }));
  Bytes texels(24);
  EXPECT_EQ(encode(Format::parse("float24"), values, texels, {.clamp = true}), 3);
  EXPECT_EQ(texels, texels_of({0x3f0000, 0x7effff, 0x7f0000, 0xfeffff, 0x7f8000, 0x7effff}));

  const std::vector<double> doubles{-1e300, infinity};
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "the value -1e+300", [&] { encoded("ieee32", doubles); }));
  EXPECT_EQ(encoded("ieee32", doubles, {.clamp = true}), (Bytes{255, 255, 127, 255, 0, 0, 128, 127}));
}

TEST(Pack, WrongNamesAndSizesAreRefused) {
  std::array<float, 2> values{};
  const Bytes texels(6);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "ieee32, float24", [] { Format::parse("float"); }));
  for (const char* name : {"float:e1m14", "float:e9m6", "float:e5m11", "float:e8m23", "float:"}) {
    EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "E is from 2 to 8", [&] { Format::parse(name); }));
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "8 bytes",
                         [&] { decode(Format::parse("float24"), texels, values); }));
}

}  // namespace
}  // namespace argand::pack
