#include <cmath>

#include "argand/fractal.hpp"
#include "support/errors.hpp"

namespace argand::fractal {
namespace {

using test::fails_with;

constexpr auto invalid = ErrorCode::invalid_argument;

TEST(Point, IsReadAsPeopleTypeIt) {
  for (const char* text : {"-0.8+0.156i", " -0.8 + 0.156j ", "-0.8,0.156", "(-0.8, +0.156)", "(-0.8+0.156j)",
                           "\u22120.8+0.156i", "-.8+.156*I", "0.156i - 0.8"}) {
    EXPECT_EQ(Point(text).text(), "-0.8+0.156i") << text;
  }
  EXPECT_EQ(Point("0.73i").text(), "0+0.73i");
  EXPECT_EQ(Point("-i").text(), "0-1i");
  EXPECT_EQ(Point("2.").text(), "2+0i");
  EXPECT_EQ(Point("1E+3\u22122e\u221204i").text(), "1e3-2e-4i");
  EXPECT_EQ(Point(0.1, -1e-20).text(), "0.1-1e-20i");
}

TEST(Point, RefusesAnythingElse) {
  for (const char* text : {"",    " ",     "+",    ".",      "1+",    "1+2",   "1 2i", "i+i",  "1,",
                           ",1",  "1,2,3", "1i,2", "1+2i+3", "(1+2i", "1+2i)", "1e",   "1e+i", "1..2",
                           "--1", "1+-2i", "2*",   "nan",    "inf",   "0x10",  "1+2k"}) {
    EXPECT_TRUE(fails_with(invalid, "not a complex number", [&] { Point{text}; })) << text;
  }
}

TEST(Decimal, KeepsEveryDigit) {
  const std::string digits = "-1." + std::string(3000, '0') + "7";
  EXPECT_EQ(Point(digits + "+" + digits.substr(1) + "i").real().text(), digits);
  EXPECT_EQ(Decimal(digits).to_double(), -1);
  EXPECT_EQ(Decimal("3e-1000").text(), "3e-1000");
}

TEST(Decimal, RoundsToZeroOrInfinityOutsideTheRangeOfDouble) {
  EXPECT_EQ(Decimal("3e-1000").to_double(), 0);
  EXPECT_EQ(Decimal("0." + std::string(500, '0') + "1e100").to_double(), 0);
  EXPECT_EQ(Decimal("-0.001e400").to_double(), -INFINITY);
  EXPECT_EQ(Decimal("1" + std::string(500, '0') + "e-100").to_double(), INFINITY);
}

TEST(Decimal, RefusesWhatIsNoNumberOrIsAbsurd) {
  EXPECT_TRUE(fails_with(invalid, "not a finite number", [] { Decimal{NAN}; }));
  EXPECT_TRUE(fails_with(invalid, "'1 2' is not a number", [] { Decimal{"1\n2"}; }));
  EXPECT_TRUE(fails_with(invalid, "limit of 1000000", [] { Decimal{"1e-99999999999999999999"}; }));
  EXPECT_TRUE(fails_with(invalid, "more than 100000 digits", [] { Decimal{std::string(100'001, '1')}; }));
}

}  // namespace
}  // namespace argand::fractal
