#include "base/double_double.hpp"

#include <gtest/gtest.h>

namespace argand {
namespace {

double difference(DoubleDouble a, DoubleDouble b) { return std::abs(static_cast<double>(a - b)); }

TEST(DoubleDouble, KeepsWhatF64RoundsAway) {
  constexpr DoubleDouble near_one = 1 + 0x1p-40;
  static_assert(static_cast<double>(near_one * near_one - (1 + 0x1p-39)) == 0x1p-80);
  const DoubleDouble at_run_time = std::ldexp(1, -40) + 1;
  EXPECT_EQ(static_cast<double>(at_run_time * at_run_time - (1 + 0x1p-39)), 0x1p-80);
  EXPECT_EQ(static_cast<double>(DoubleDouble(1) + 0x1p-90 - 1), 0x1p-90);
}

TEST(DoubleDouble, DividesAndTakesRootsToAHundredBits) {
  // The two terms of each are the leading digits of the number in hexadecimal.
  EXPECT_LT(difference(DoubleDouble(1) / 3, DoubleDouble::sum(0x1.5555555555555p-2, 0x1.5555555555555p-56)),
            0x1p-100);
  EXPECT_LT(
      difference(sqrt(DoubleDouble(2)), DoubleDouble::sum(0x1.6a09e667f3bcdp+0, -0x1.bdd3413b26456p-54)),
      0x1p-100);
}

}  // namespace
}  // namespace argand
