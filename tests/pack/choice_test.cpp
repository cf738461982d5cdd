#include <cmath>
#include <random>

#include "pack/support.hpp"
#include "support/errors.hpp"

namespace argand::pack {
namespace {

using test::fails_with;

std::vector<double> uniform(double lowest, double highest) {
  std::mt19937 random(1);
  std::vector<double> values(5000);
  for (double& value : values) value = std::uniform_real_distribution(lowest, highest)(random);
  return values;
}

/// Spread evenly over the powers of two from 2^-octaves to 2^octaves.
std::vector<double> spread(double octaves) {
  std::vector<double> values = uniform(-octaves, octaves);
  for (double& value : values) value = std::exp2(value);
  return values;
}

TEST(Choice, AnAbsoluteErrorPicksTheFewestBits) {
  const std::vector<double> heights = uniform(0, 8000);
  EXPECT_EQ(choose_format(heights, {.max_error = 0.062}).name(), "linear16");
  EXPECT_EQ(choose_format(heights, {.max_error = 0.060}).name(), "linear24");
  EXPECT_EQ(choose_format(heights, {.max_error = 1}).range(), measure_range(heights));
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "even ieee32 makes an error of 0.000244",
                         [&] { choose_format(heights, {.max_error = 1e-4}); }));
}

TEST(Choice, ARelativeErrorPicksTheExponentThatTheValuesNeed) {
  EXPECT_EQ(choose_format(spread(6), {.max_relative_error = 1e-3}).name(), "float:e4m11");
  EXPECT_EQ(choose_format(spread(14), {.max_relative_error = 1e-3}).name(), "float:e5m10");
  EXPECT_EQ(choose_format(spread(60), {.max_relative_error = 1e-3}).name(), "float24");
  EXPECT_EQ(choose_format(spread(120), {.max_relative_error = 1e-2}).name(), "float:e8m7");
  EXPECT_EQ(choose_format(spread(120), {.max_relative_error = 1e-6}).name(), "ieee32");
}

TEST(Choice, BothLimitsHold) {
  EXPECT_EQ(choose_format(spread(14), {.max_error = 0.1, .max_relative_error = 1e-3}).name(), "float:e5m18");
}

TEST(Choice, TheLastValueCounts) {
  std::vector<float> whole(5000);
  for (std::size_t i = 0; i < whole.size(); ++i) whole[i] = static_cast<float>(i % 2000);
  EXPECT_EQ(choose_format(whole, {.max_error = 0}).name(), "float:e5m10");
  whole.back() = 2049;
  EXPECT_EQ(choose_format(whole, {.max_error = 0}).name(), "float:e5m18");
}

TEST(Choice, AnInfinityNeedsAFloatAndANanDoesNot) {
  std::vector<double> values = uniform(1000, 1001);
  values[7] = NAN;
  EXPECT_EQ(choose_format(values, {.max_error = 0.01}).name(), "linear16");
  values[8] = -INFINITY;
  EXPECT_EQ(choose_format(values, {.max_error = 0.01}).name(), "float:e5m18");
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "0 or more",
                         [&] { choose_format(values, {.max_error = NAN}); }));
}

TEST(Choice, EqualValuesStillGetARangeThatKeepsThem) {
  EXPECT_EQ(measure_range(std::vector<float>{NAN, 3, INFINITY, -2}), (Range{-2, 3}));
  EXPECT_EQ(measure_range(std::vector<float>{NAN}), (Range{0, 1}));
  for (const double value : {0.0, -0.1, 1e300}) {
    const std::vector values{value, value};
    const Format format = Format::parse("linear16", measure_range(values));
    EXPECT_EQ(decoded<double>(format, encoded(format, values)), values);
  }
}

}  // namespace
}  // namespace argand::pack
