// What holds for every format, and the formats with even steps.
#include <bit>
#include <cmath>

#include "pack/support.hpp"
#include "support/errors.hpp"
#include "verify/codecs.hpp"

namespace argand::pack {
namespace {

using test::fails_with;

using Catalogue = OnInstructionSet;
INSTANTIATE_TEST_SUITE_P(InstructionSets, Catalogue, instruction_sets(), instruction_set_name);

/// The sample's floats, and the doubles beside them, which a second rounding would put on the ties.
std::vector<double> sample_doubles(const Format& format) {
  std::vector<double> values;
  for (const std::uint32_t bits : verify::sample_floats(format, 2000)) {
    const double value = std::bit_cast<float>(bits);
    if (std::isnan(value)) continue;
    const double halfway = (value + std::nextafter(static_cast<float>(value), 0.0F)) / 2;
    for (const double point : {value, halfway}) {
      values.insert(values.end(), {point, std::nextafter(point, 0), std::nextafter(point, 2 * point)});
    }
  }
  return values;
}

std::uint32_t texel_at(const Bytes& bytes, std::size_t i) {
  return bytes[4 * i] | bytes[4 * i + 1] << 8 | bytes[4 * i + 2] << 16 |
         std::uint32_t{bytes[4 * i + 3]} << 24;
}

TEST_P(Catalogue, FloatsFollowTheDefinitions) {
  for (const Format& format : test::every_format()) {
    verify::Verdict verdict = verify::judge_cpu_encoder(format, verify::sample_floats(format, 20000));
    verdict.add(verify::judge_cpu_decoder(format, verify::sample_texels(format, 20000)));
    EXPECT_EQ(verdict.wrong, 0) << verdict.example;
  }
}

TEST_P(Catalogue, DoublesFollowTheDefinitionsWithinTheStatedError) {
  for (const Format& format : test::every_format()) {
    SCOPED_TRACE(test::title(format));
    const std::vector<double> values = sample_doubles(format);
    const Bytes texels = encoded(format, values, {.clamp = true});
    const std::vector<double> back = decoded<double>(format, texels);
    double worst_share = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      ASSERT_EQ(texel_at(texels, i), verify::reference_encode(format, values[i])) << values[i];
      ASSERT_EQ(back[i], verify::reference_decode(format, texel_at(texels, i))) << values[i];
      if (values[i] < format.range().lowest || values[i] > format.range().highest) continue;
      const double stated = std::max(format.max_error(), format.max_relative_error() * std::abs(values[i]));
      worst_share = std::max(worst_share, std::abs(back[i] - values[i]) / stated);
    }
    EXPECT_NEAR(worst_share, 1, 2e-3);
    EXPECT_LE(worst_share, 1 + 1e-6);
  }
}

template <class Real>
void expect_to_stay_inside(const Format& format, Real value) {
  for (std::size_t count = 0; count < 40; ++count) {
    const std::vector<Real> values(count, value);
    Bytes memory(4 * count + 2, 7);
    const std::span texels(&memory[1], 4 * count);
    EXPECT_EQ(encode(format, values, texels), 0);
    std::vector<Real> back(count + 1, 7);
    decode(format, texels, std::span(back).first(count));
    EXPECT_TRUE(std::equal(values.begin(), values.end(), back.begin()));
    EXPECT_TRUE(memory.front() == 7 && memory.back() == 7 && back.back() == 7);
  }
}

TEST_P(Catalogue, StaysInsideSpansOfAnyLengthAndAlignment) {
  for (const Format& format : {Format::parse("ieee32"), Format::parse("float:e5m10"),
                               Format::parse("terrain-rgb"), Format::parse("linear16", {768, 769})}) {
    expect_to_stay_inside(format, 768.0F);
    expect_to_stay_inside(format, 768.0);
  }
}

TEST_P(Catalogue, CountsWhatIsOutOfRangeAndNeverWraps) {
  for (const Format& format : test::every_format()) {
    SCOPED_TRACE(test::title(format));
    const auto [lowest, highest] = format.range();
    std::vector<double> values(37, lowest);
    values[3] = highest + (highest - lowest);
    values[4] = highest;
    values[36] = -1e300;
    Bytes texels(4 * values.size());
    EXPECT_EQ(encode(format, values, texels, {.clamp = true}), 2);
    const std::vector<double> back = decoded<double>(format, texels);
    EXPECT_DOUBLE_EQ(back[3], highest);
    EXPECT_EQ(back[36], lowest);
    EXPECT_TRUE(
        fails_with(ErrorCode::unsupported, "2 values, from -1e+300 to ", [&] { encoded(format, values); }));
  }
}

TEST(Terrain, TheBytesNeverChange) {
  const std::vector<float> heights{0, 8848.9, -415.3};
  EXPECT_EQ(encoded("terrain-rgb", heights), (Bytes{1, 134, 160, 255, 2, 224, 73, 255, 1, 118, 103, 255}));
  EXPECT_EQ(encoded("terrarium", heights), (Bytes{128, 0, 0, 255, 162, 144, 230, 255, 126, 96, 179, 255}));
  EXPECT_EQ(decoded("terrain-rgb", encoded("terrain-rgb", heights)), heights);

  const std::vector<float> trench{-10994};
  EXPECT_EQ(encoded("terrarium", trench), (Bytes{85, 14, 0, 255}));
  EXPECT_EQ(encoded("terrain-rgb", trench, {.clamp = true}), (Bytes{0, 0, 0, 255}));
  EXPECT_TRUE(fails_with(ErrorCode::unsupported,
                         "the value -10994 is out of range for terrain-rgb, which holds -10000 to 1667721.5",
                         [&] { encoded("terrain-rgb", trench); }));
}

TEST(Terrain, TiesGoToEven) {
  EXPECT_EQ(decoded<double>("terrain-rgb", encoded("terrain-rgb", std::vector{0.25, 0.75, -0.25, -0.75})),
            (std::vector{0.2, 0.8, -0.2, -0.8}));
}

TEST(EvenSteps, NoDataIsTransparentAndInfinityIsOutOfRange) {
  const Format format = Format::parse("linear16", {-1, 1});
  EXPECT_EQ(encoded(format, std::vector<float>{NAN, -1, 1, -0.0, 1e-45}),
            (Bytes{0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 0, 255, 128, 0, 0, 255, 128, 0, 0, 255}));
  const std::vector<float> back = decoded(format, {9, 9, 0, 0, 255, 255, 0, 1});
  EXPECT_TRUE(std::isnan(back[0]));
  EXPECT_EQ(back[1], 1);
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "2 values, from -inf to inf", [&] {
    encoded(format, std::vector<float>{INFINITY, NAN, -INFINITY});
  }));
}

TEST(EvenSteps, ARangeMustRise) {
  for (const Range range : {Range{1, 1}, {2, 1}, {0, INFINITY}, {NAN, 1}, {-1e308, 1e308}}) {
    EXPECT_TRUE(
        fails_with(ErrorCode::invalid_argument, "cannot span", [&] { Format::parse("linear24", range); }));
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "range of its own", [] {
    Format::parse("terrarium", {0, 1});
  }));
}

}  // namespace
}  // namespace argand::pack
