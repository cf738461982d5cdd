// Places where shipped libraries once went wrong.
#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

#include "fft/cpu/instruction_sets.hpp"
#include "support/reference_fft.hpp"

namespace argand::fft {
namespace {

using Complex = std::complex<float>;
using test::relative_error;

class KnownAnswer : public testing::TestWithParam<std::size_t> {
 protected:
  static Plan<float> plan(const PlanOptions& options) {
    return {test::cpu_with_each_instruction_set()[GetParam()], options};
  }

  /// The real transform of the first `length` of 64 numbers that count from `first`.
  static std::vector<Complex> spectrum_of_count(float first, std::int64_t length) {
    std::vector<float> signal(64);
    std::iota(signal.begin(), signal.end(), first);
    std::vector<Complex> spectrum(length / 2 + 1);
    plan({.shape = {length}, .kind = Kind::real}).forward(View(signal.data(), {length}), spectrum);
    return spectrum;
  }
};
INSTANTIATE_TEST_SUITE_P(EachInstructionSet, KnownAnswer,
                         testing::Range<std::size_t>(0, test::cpu_with_each_instruction_set().size()));

TEST_P(KnownAnswer, RealTransformsOfCounts) {
  EXPECT_EQ(spectrum_of_count(0, 4), (std::vector<Complex>{6, {-2, 2}, -2}));
  EXPECT_LT(relative_error(spectrum_of_count(1, 6), {21, {-3, 5.196152}, {-3, 1.732051}, -3}), 2e-7);
  EXPECT_EQ(spectrum_of_count(1, 63)[0], Complex(2016));
}

TEST_P(KnownAnswer, InverseRealTransformsOfOneAndTwoPoints) {
  const std::vector<Complex> bins{3, 1};
  std::vector<float> signal(2);
  plan({.shape = {1}, .kind = Kind::real}).inverse(View(bins.data(), {1}), View(signal.data(), {1}));
  EXPECT_EQ(signal, (std::vector<float>{3, 0}));
  plan({.shape = {2}, .kind = Kind::real}).inverse(bins, signal);
  EXPECT_EQ(signal, (std::vector<float>{2, 1}));
}

template <class Real>
void expect_imaginary_parts_to_be_ignored(const Device& device, std::int64_t lines, std::int64_t length) {
  std::vector<std::complex<Real>> line(length / 2 + 1);
  line.front() = {1, NAN};
  if (length % 2 == 0) line.back() = {0, NAN};
  std::vector<Real> signal(lines * length);
  Plan<Real>(device, {.shape = {lines, length}, .axes = {1}, .kind = Kind::real})
      .inverse(View(line.data(), {lines, std::ssize(line)}, {0, 1}), signal);
  EXPECT_LT(relative_error(signal, std::vector<test::Exact>(signal.size(), 1.0L / length)), 4e-7)
      << lines << " lines of " << length << " in " << 8 * sizeof(Real) << " bits";
}

TEST_P(KnownAnswer, ImaginaryPartsOfTheFirstAndMiddleBinsAreIgnored) {
  const Device device = test::cpu_with_each_instruction_set()[GetParam()];
  for (const std::int64_t lines : {1, 5, 40}) {
    for (std::int64_t length = 1; length <= 75; ++length) {
      expect_imaginary_parts_to_be_ignored<float>(device, lines, length);
      expect_imaginary_parts_to_be_ignored<double>(device, lines, length);
    }
  }
}

TEST_P(KnownAnswer, OrthonormalSineTransformOfAnImpulse) {
  std::vector<float> values{1, 0, 0, 0};
  plan({.shape = {4}, .kind = Kind::dst2, .norm = Norm::ortho}).forward(values, values);
  EXPECT_LT(relative_error(values, {0.270598, 0.5, 0.653281, 0.5}), 1e-6);
}

TEST_P(KnownAnswer, ImpulsesWhoseChirpPasses32Bits) {
  for (const std::int64_t length : {46500, 46502, 2 * 46511}) {
    std::vector<Complex> values(length);
    values[1] = 1;
    plan({.shape = {length}}).forward(values, values);
    std::vector<test::Exact> expected(length);
    for (std::int64_t k = 0; k < length; ++k)
      expected[k] = std::polar(1.0, -2 * std::numbers::pi * k / length);
    EXPECT_LT(relative_error(values, expected), 4e-7) << length;
  }
}

TEST_P(KnownAnswer, AMillionPointsHaveNoLargeError) {
  static const std::vector<Complex> signal = test::random_values<Complex>(1 << 20);
  static const std::vector<test::Exact> expected =
      test::reference_sums(test::widen(signal), {1 << 20}, {}, false);
  std::vector<Complex> spectrum(signal.size());
  plan({.shape = {1 << 20}}).forward(signal, spectrum);
  long double largest = 0;
  for (std::size_t k = 0; k < signal.size(); ++k)
    largest = std::max(largest, std::norm(test::Exact(spectrum[k]) - expected[k]));
  EXPECT_LT(std::sqrt(largest), 1e-3);
  EXPECT_LT(relative_error(spectrum, expected), 3e-7);
  std::printf("relative error %.3g, largest %.2g\n", relative_error(spectrum, expected),
              static_cast<double>(std::sqrt(largest)));
}

TEST_P(KnownAnswer, ANaNStaysInItsOwnLine) {
  for (const std::int64_t count : {3, 31}) {
    for (const std::int64_t length : {5, 33, 64}) {
      std::vector<float> lines(count * length, 1);
      lines[length] = NAN;
      plan({.shape = {count, length}, .axes = {1}, .kind = Kind::dct2}).forward(lines, lines);
      for (std::int64_t i = 0; i < count * length; ++i) ASSERT_EQ(std::isnan(lines[i]), i / length == 1) << i;
    }
  }
}

}  // namespace
}  // namespace argand::fft
