// Batches of more than 2^31 elements, in place. They need 8 and 16 GiB, so only a person runs them.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <vector>

#include "argand/fft.hpp"

namespace argand::fft {
namespace {

constexpr std::int64_t length = 1000;
constexpr std::int64_t lines = (std::int64_t{1} << 31) / length + 1001;

/// Each line is one impulse, whose place and height tell it from the lines that a wrapped index would reach.
/// `response(n, k)` is bin k of a unit impulse at n.
template <class T, class Response>
void check_impulses(Kind kind, const Response& response) {
  const auto height = [](std::int64_t line) { return static_cast<float>(1 + line % 7); };
  std::vector<T> table(length * length);
  std::vector<T> values(length * lines);
  for (const int axis : {1, 0}) {
    const auto at = [&](std::int64_t line, std::int64_t n) {
      return axis == 1 ? line * length + n : n * lines + line;
    };
    std::fill(values.begin(), values.end(), T{});
    for (std::int64_t line = 0; line < lines; ++line) values[at(line, line % length)] = height(line);
    const Shape shape = axis == 1 ? Shape{lines, length} : Shape{length, lines};
    Plan<float>(Device::open("cpu"), {.shape = shape, .axes = {axis}, .kind = kind}).forward(values, values);

    for (std::int64_t i = 0; i < length * length; ++i)
      table[i] = axis == 1 ? response(i / length, i % length) : response(i % length, i / length);
    std::int64_t wrong = 0;
    for (std::int64_t row = 0; row < shape[0]; ++row) {
      for (std::int64_t column = 0; column < shape[1]; ++column) {
        const T expected = table[row % length * length + column % length] * height(axis == 1 ? row : column);
        wrong += std::norm(values[row * shape[1] + column] - expected) < 1e-9F ? 0 : 1;
      }
    }
    EXPECT_EQ(wrong, 0) << "along axis " << axis;
  }
}

double angle(std::int64_t turn, std::int64_t order) {
  return 2 * std::numbers::pi * static_cast<double>(turn % order) / static_cast<double>(order);
}

TEST(Huge, CosineTransformsOfLinesAndOfColumnsAreRight) {
  check_impulses<float>(Kind::dct2, [](std::int64_t n, std::int64_t k) {
    return static_cast<float>(2 * std::cos(angle(k * (2 * n + 1), 4 * length)));
  });
}

TEST(Huge, ComplexTransformsOfLinesAndOfColumnsAreRight) {
  check_impulses<std::complex<float>>(Kind::complex, [](std::int64_t n, std::int64_t k) {
    return std::complex<float>(std::polar(1.0, -angle(k * n, length)));
  });
}

}  // namespace
}  // namespace argand::fft
