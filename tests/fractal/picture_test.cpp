#include <algorithm>
#include <cmath>
#include <set>

#include "argand/fractal.hpp"
#include "support/errors.hpp"

namespace argand::fractal {
namespace {

using test::fails_with;

Field small_field(const Point& constant, int supersample) {
  return render(Device::open("cpu"),
                {.formula = julia(constant), .width = 96, .height = 54, .supersample = supersample});
}

TEST(Colorize, ClassicIsTheSetInGreenOnBlack) {
  const Field field = small_field("-1", 1);
  std::vector<std::uint8_t> expected(3 * field.counts().size());
  for (std::size_t i = 0; i < field.counts().size(); ++i)
    expected[3 * i + 1] = field.counts()[i] < 0 ? 255 : 0;
  EXPECT_GT(std::count(expected.begin(), expected.end(), 255), 100);
  EXPECT_EQ(colorize(field, Palette::named("classic")).rgb8(), expected);
}

TEST(Colorize, AveragesSamplesInLinearLight) {
  const Field field = small_field("-1", 2);
  const Picture picture = colorize(field, Palette::named("classic"));
  ASSERT_EQ(picture.width(), 96);
  ASSERT_EQ(picture.height(), 54);
  constexpr std::array srgb_of_quarters{0.0, 0.537099, 0.735357, 0.880825, 1.0};
  std::set<int> seen;
  for (int y = 0; y < 54; ++y) {
    for (int x = 0; x < 96; ++x) {
      int inside = 0;
      for (const int offset : {0, 1, 192, 193})
        inside += field.counts()[2 * y * 192 + 2 * x + offset] < 0 ? 1 : 0;
      seen.insert(inside);
      ASSERT_NEAR(picture.rgb16()[3 * (y * 96 + x) + 1], 65535 * srgb_of_quarters[inside], 1);
    }
  }
  EXPECT_EQ(seen.size(), 5);
}

TEST(Colorize, ShowsNoBandsWhereTheCountJumps) {
  const Field field = render(Device::open("cpu"),
                             {.center = "1.5i", .radius = 0.5, .width = 1, .height = 2000, .supersample = 1});
  ASSERT_GE(field.counts().back() - field.counts().front(), 1);
  for (const std::string& name : Palette::names()) {
    const std::vector<std::uint8_t> bytes = colorize(field, Palette::named(name)).rgb8();
    for (std::size_t i = 3; i < bytes.size(); ++i) ASSERT_LE(std::abs(bytes[i] - bytes[i - 3]), 1) << name;
  }
}

TEST(Colorize, EachPaletteGivesItsOwnPictureForAnyNumberOfThreads) {
  const Field field = small_field("-0.8+0.156i", 2);
  std::set<std::vector<std::uint8_t>> pictures;
  for (const std::string& name : Palette::names()) {
    for (const int threads : {1, 3})
      pictures.insert(colorize(field, Palette::named(name), {.threads = threads}).rgb8());
  }
  pictures.insert(colorize(field).rgb8());
  EXPECT_EQ(pictures.size(), Palette::names().size());
}

TEST(Colorize, RefusesAnUnknownPaletteAndNegativeThreads) {
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "are dusk, ember", [] { Palette::named("Ember"); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "threads",
                         [] { colorize(small_field("0", 1), {}, {.threads = -1}); }));
}

}  // namespace
}  // namespace argand::fractal
