// Convolutions against their sums, in long double.
#include "support/errors.hpp"
#include "support/reference_convolution.hpp"

namespace argand::fft {
namespace {

using test::direct_sums;
using test::Exact;
using test::fails_with;

const Device cpu = Device::open("cpu");

template <class T>
void check(const Shape& kernel_shape, const ConvolutionOptions& options) {
  // The offset keeps a lone result from cancelling to nearly nothing.
  const auto values = [](const Shape& shape, unsigned seed) {
    std::vector<T> all = test::random_values<T>(element_count(shape), seed);
    for (T& value : all) value += 1;
    return all;
  };
  const std::vector<T> signal = values(options.shape, 1);
  const std::vector<T> kernel = values(kernel_shape, 2);
  const Convolution<T> convolution(cpu, View(kernel, kernel_shape), options);
  const std::vector<Exact> expected = direct_sums(test::widen(signal), test::widen(kernel), kernel_shape,
                                                  options, convolution.result_shape());
  for (int use = 0; use < 2; ++use) {
    std::vector<T> result(expected.size());
    convolution.apply(signal, result);
    ASSERT_LT(test::relative_error(result, expected), sizeof(std::real(T{})) == 4 ? 1e-6 : 3e-15)
        << convolution.describe();
  }
}

template <class T>
class Convolving : public testing::Test {};
using Numbers = testing::Types<float, double, std::complex<float>, std::complex<double>>;
TYPED_TEST_SUITE(Convolving, Numbers, );

TYPED_TEST(Convolving, EveryModeEqualsTheDirectSum) {
  for (const Mode mode : {Mode::full, Mode::same, Mode::valid, Mode::circular}) {
    for (const bool correlate : {false, true}) {
      for (const Index points : {1, 2, 3, 8, 17, 449}) {
        for (const Index taps : {1, 2, 5, 8, 40}) check<TypeParam>({taps}, {{points}, {}, mode, correlate});
      }
      check<TypeParam>({4, 5}, {{9, 22}, {}, mode, correlate});
      check<TypeParam>({5, 6}, {{3, 4}, {}, mode, correlate});
      check<TypeParam>({3, 2, 4}, {{5, 6, 7}, {}, mode, correlate});
      check<TypeParam>({3, 4, 1}, {{10, 12, 3}, {1, 0}, mode, correlate});
      check<TypeParam>({2, 5, 1, 3}, {{2, 11, 4, 3}, {1}, mode, correlate});
      check<TypeParam>({1, 3}, {{2, 5000}, {1}, mode, correlate});
    }
  }
}

std::vector<double> convolved(const std::vector<double>& signal, const std::vector<double>& kernel, Mode mode,
                              bool correlate) {
  const Convolution<double> convolution(cpu, View(kernel, {std::ssize(kernel)}),
                                        {{std::ssize(signal)}, {}, mode, correlate});
  std::vector<double> result(convolution.result_shape()[0]);
  convolution.apply(signal, result);
  for (double& value : result) value = std::round(value * 1e9) / 1e9;
  return result;
}

TEST(Convolution, AlignsAsSciPyDoes) {
  using Values = std::vector<double>;
  EXPECT_EQ(convolved({1}, {1, -1}, Mode::same, false), (Values{1}));
  EXPECT_EQ(convolved({1, 2, 3}, {1, 10}, Mode::full, false), (Values{1, 12, 23, 30}));
  EXPECT_EQ(convolved({1, 2, 3}, {1, 10}, Mode::same, false), (Values{1, 12, 23}));
  EXPECT_EQ(convolved({1, 2, 3}, {1, 10}, Mode::same, true), (Values{10, 21, 32}));
  EXPECT_EQ(convolved({1, 10}, {1, 2, 3}, Mode::valid, true), (Values{32, 21}));
  EXPECT_EQ(convolved({1, 2, 3}, {1, 10}, Mode::circular, false), (Values{31, 12, 23}));
}

TEST(Convolution, WorksInPlaceOnAStridedView) {
  std::vector<float> stereo{1, -1, 2, -1, 3, -1};
  const std::vector<float> kernel{10, 1};
  const Convolution<float> convolution(cpu, View(&kernel[1], {2}, {-1}), {.shape = {3}, .mode = Mode::same});
  const View left(stereo.data(), {3}, {2});
  convolution.apply(left, left);
  EXPECT_LT(test::relative_error(stereo, {1, -1, 12, -1, 23, -1}), 1e-6);
}

TEST(Convolution, RefusesShapesThatDoNotFit) {
  const std::vector<float> kernel(6);
  const auto refused = [&](const char* words, const ConvolutionOptions& options) {
    return fails_with(ErrorCode::invalid_argument, words, [&] {
      Convolution<float>(cpu, View(kernel, {2, 3}), options);
    });
  };
  EXPECT_TRUE(refused("same number of axes", {.shape = {8}}));
  EXPECT_TRUE(refused("axis 0 is not convolved", {.shape = {4, 8}, .axes = {1}}));
  EXPECT_TRUE(refused("axis 1 is empty", {.shape = {4, 0}}));
  EXPECT_TRUE(refused("in valid mode", {.shape = {4, 2}, .mode = Mode::valid}));
  const Convolution<float> convolution(cpu, View(kernel, {2, 3}), {.shape = {2, 3}});
  std::vector<float> result(6);
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "needs 15", [&] { convolution.apply(kernel, result); }));
}

TEST(NextFastSize, IsSmoothAndNotMuchLonger) {
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct1, Kind::dst1, Kind::dct2}) {
    for (Index length = 0; length < Index{1} << 50; length += 1 + length / 50) {
      const Index fast = next_fast_size(length, kind);
      ASSERT_GE(fast, std::max<Index>(length, 1));
      ASSERT_LT(fast, length < 1000 ? 2 * length + 3 : length + length * 15 / 100) << length;
      ASSERT_EQ(next_fast_size(fast, kind), fast);
      Index rest = fast + (kind == Kind::dct1 ? -1 : kind == Kind::dst1 ? 1 : 0);
      for (const int prime : {2, 3, 5, 7}) {
        while (rest % prime == 0) rest /= prime;
      }
      ASSERT_EQ(rest, 1) << length;
    }
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "not a length", [] { next_fast_size(-1); }));
}

}  // namespace
}  // namespace argand::fft
