// The steps that the command takes between a picture and a transform.
#include "signal/imaging/picture.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "argand/error.hpp"
#include "base/srgb.hpp"
#include "signal/filters/taps.hpp"
#include "signal/imaging/log_magnitude.hpp"

namespace argand::signal {
namespace {

using Values = std::vector<double>;

TEST(Srgb, HalfTheLightIsStoredAs188AndTheWayBackIsTheInverse) {
  EXPECT_EQ(std::lround(255 * encode_srgb(0.5)), 188);
  for (const double stored : {-0.1, 0.0, 0.03, 0.05, 1.0})
    EXPECT_NEAR(encode_srgb(decode_srgb(stored)), stored, 1e-12);
}

TEST(Pixels, AnOffsetAndTheTestForGreyLeaveAlphaOut) {
  Values pixels{1, 1, 1, 0.5, 2, 2, 2, 0};
  EXPECT_TRUE(is_grey(pixels, {4}));
  add_to_colours<double>(pixels, {4}, 3);
  EXPECT_EQ(pixels, (Values{4, 4, 4, 0.5, 5, 5, 5, 0}));
  pixels[6] = 0;
  EXPECT_FALSE(is_grey(pixels, {4}));
}

TEST(LogMagnitude, FrequencyZeroGoesToTheMiddleOfOddAndEvenAxes) {
  std::vector<std::complex<double>> spectrum(6, 1);
  spectrum[0] = -100;
  Values result(6);
  centered_decibels<double>(spectrum, 3, result);
  EXPECT_EQ(result, (Values{0, 0, 0, 0, 40, 0}));
  centered_phase<double>(spectrum, 3, result);
  EXPECT_EQ(result, (Values{0, 0, 0, 0, std::numbers::pi, 0}));
}

TEST(LogMagnitude, GreysSpanAtMost120DecibelsAndRefuseNaN) {
  std::vector<float> values{20, -40, -300, -INFINITY};
  shade_decibels(values);
  EXPECT_EQ(values, (std::vector<float>{1, 0.5F, 0, 0}));
  values[1] = NAN;
  EXPECT_THROW(shade_decibels(values), Error);
}

TEST(Taps, AllChannelsGetOneFactorAndCancellingTapsAreRefused) {
  Values taps{1, 3, 1, 3};
  normalize_taps(taps, false, 2, Kept::mean);
  EXPECT_EQ(taps, (Values{0.25, 0.75, 0.25, 0.75}));
  taps = {3, -4};
  normalize_taps(taps, false, 1, Kept::loudness);
  EXPECT_EQ(taps, (Values{0.6, -0.8}));
  taps = {1, -1};
  EXPECT_THROW(normalize_taps(taps, false, 1, Kept::mean), Error);
}

}  // namespace
}  // namespace argand::signal
