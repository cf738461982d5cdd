// The exact transform against the sums that define each kind.
#include "verify/exact_transform.hpp"

#include <cmath>
#include <numbers>

#include "support/errors.hpp"

namespace argand::verify {
namespace {

using fft::Direction;
using fft::Kind;

constexpr int length = 5;
const std::vector<double> points{0.5, -1, 0.25, 2, -0.75};

/// Ten times finer than f64 could be.
constexpr long double tolerance = 5e-17L;

/// What the point n adds to the result k of a cosine or sine transform, as SciPy defines them.
long double weight(Kind kind, int k, int n) {
  constexpr long double pi = std::numbers::pi_v<long double>;
  constexpr int last = length - 1;
  switch (kind) {
    case Kind::dct1:
      return (n == 0 || n == last ? 1 : 2) * std::cos(pi * k * n / last);
    case Kind::dct2:
      return 2 * std::cos(pi * k * (n + 0.5L) / length);
    case Kind::dct3:
      return (n == 0 ? 1 : 2) * std::cos(pi * (k + 0.5L) * n / length);
    case Kind::dct4:
      return 2 * std::cos(pi * (k + 0.5L) * (n + 0.5L) / length);
    case Kind::dst1:
      return 2 * std::sin(pi * (k + 1) * (n + 1) / (length + 1));
    case Kind::dst2:
      return 2 * std::sin(pi * (k + 1) * (n + 0.5L) / length);
    case Kind::dst3:
      return (n == last ? 1 : 2) * std::sin(pi * (k + 0.5L) * (n + 1) / length);
    case Kind::dst4:
      return 2 * std::sin(pi * (k + 0.5L) * (n + 0.5L) / length);
    case Kind::complex:
    case Kind::real:
      break;
  }
  return NAN;
}

void expect_inverse_restores(const fft::PlanOptions& options, const std::vector<double>& input) {
  const std::vector<long double> spectrum = exact_transform(options, Direction::forward, input);
  const std::vector<long double> back =
      exact_transform(options, Direction::inverse, std::vector<double>(spectrum.begin(), spectrum.end()));
  ASSERT_EQ(back.size(), input.size());
  for (std::size_t n = 0; n < input.size(); ++n) EXPECT_LT(std::abs(back[n] - input[n]), 1e-15) << n;
}

TEST(ExactTransform, CosinesAndSinesAreTheirSums) {
  using enum Kind;
  for (const Kind kind : {dct1, dct2, dct3, dct4, dst1, dst2, dst3, dst4}) {
    SCOPED_TRACE(fft::name_of(kind));
    const std::vector<long double> result = exact_transform({{length}, {}, kind}, Direction::forward, points);
    ASSERT_EQ(result.size(), length);
    for (int k = 0; k < length; ++k) {
      long double sum = 0;
      for (int n = 0; n < length; ++n) sum += weight(kind, k, n) * points[n];
      EXPECT_LT(std::abs(result[k] - sum), tolerance) << k;
    }
    expect_inverse_restores({{length}, {}, kind}, points);
  }
}

TEST(ExactTransform, ComplexNumbersAreInterleaved) {
  // The signal is the imaginary part, so the complex transform is i times the real one.
  std::vector<double> turned;
  for (const double point : points) turned.insert(turned.end(), {0, point});
  const std::vector<long double> whole = exact_transform({{length}}, Direction::forward, turned);
  const std::vector<long double> half =
      exact_transform({{length}, {}, Kind::real}, Direction::forward, points);
  ASSERT_EQ(whole.size(), 10);
  ASSERT_EQ(half.size(), 6);
  for (std::size_t k = 0; k < 3; ++k) {
    std::complex<long double> sum;
    for (int n = 0; n < length; ++n)
      sum += std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k * n / length) * (1.0L * points[n]);
    EXPECT_LT(std::abs(std::complex(half[2 * k], half[2 * k + 1]) - sum), tolerance) << k;
    EXPECT_LT(std::abs(std::complex(whole[2 * k + 1], -whole[2 * k]) - sum), tolerance) << k;
  }
  expect_inverse_restores({{length}}, turned);
  expect_inverse_restores({{2, length}, {}, Kind::real}, turned);
}

TEST(ExactTransform, RefusesAnInputOfAnotherSize) {
  EXPECT_TRUE(test::fails_with(ErrorCode::invalid_argument, "reads 10 numbers, not 5",
                               [] { exact_transform({{length}}, Direction::forward, points); }));
}

}  // namespace
}  // namespace argand::verify
