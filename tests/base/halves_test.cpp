#include <gtest/gtest.h>

#include <cmath>

#include "argand/numbers.hpp"

namespace argand {
namespace {

/// Every finite value against the format's definition, and the rounding between it and the next.
template <class Half>
void expect_format(int fraction_bits, int bias) {
  const int infinity = (2 * bias + 1) << fraction_bits;
  const auto value_of = [&](int bits) {
    const int exponent = bits >> fraction_bits;
    const int fraction = bits % (1 << fraction_bits) + (exponent > 0 ? 1 << fraction_bits : 0);
    return std::ldexp(fraction, std::max(exponent, 1) - bias - fraction_bits);
  };
  for (int bits = 0; bits < infinity; ++bits) {
    const auto value = static_cast<float>(value_of(bits));
    const auto middle = static_cast<float>((value_of(bits) + value_of(bits + 1)) / 2);
    ASSERT_EQ(Half(value).bits, bits);
    ASSERT_EQ(Half(-value).bits, bits | 0x8000);
    ASSERT_EQ(static_cast<float>(Half(-value)), -value);
    ASSERT_EQ(Half(std::nextafter(middle, 0.0F)).bits, bits);
    ASSERT_EQ(Half(middle).bits, bits + bits % 2);
    ASSERT_EQ(Half(std::nextafter(middle, INFINITY)).bits, bits + 1);
  }
  EXPECT_EQ(static_cast<float>(Half(-INFINITY)), -INFINITY);
  EXPECT_TRUE(std::isnan(static_cast<float>(Half(NAN))));
}

TEST(Halves, Float16IsBinary16) { expect_format<Float16>(10, 15); }
TEST(Halves, BFloat16IsTheUpperHalfOfAFloat) { expect_format<BFloat16>(7, 127); }

}  // namespace
}  // namespace argand
