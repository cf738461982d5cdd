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

TEST(Colorize, FollowsTheFormulaOfLevelsDensityAndOffset) {
  // Red is at 0 trips, and blue at half a trip: where the logarithm is 3.75.
  const Palette palette({0xff0000, 0x0000ff}, 0x00ff00);
  const std::vector<float> smooth{1000, 1000 + 10 * (std::exp2(3.75F) - 1), NAN, 0};
  const auto colors = [&](double density, double offset) {
    return colorize({1, 4, smooth}, palette,
                    {.levels = Levels{1000, 1150}, .density = density, .offset = offset})
        .rgb8();
  };
  using Bytes = std::vector<std::uint8_t>;
  EXPECT_EQ(colors(1, 0), (Bytes{255, 0, 0, 0, 0, 255, 0, 255, 0, 255, 0, 0}));
  EXPECT_EQ(colors(2, -0.5), (Bytes{0, 0, 255, 0, 0, 255, 0, 255, 0, 0, 0, 255}));
}

TEST(Colorize, OutlinesByDistanceAndLightsSlopesFromTheTopLeft) {
  const Palette grey({0x808080});
  const std::vector<float> smooth(3, 5);
  const std::vector<float> distance{0, 1e6, 0};
  const std::vector<float> direction{2.356F, 0, -0.785F};
  const auto shaded = [&](Shading shading) {
    return colorize({1, 3, smooth, distance, direction}, grey, {.shading = shading}).rgb8();
  };
  EXPECT_EQ(shaded(Shading::distance)[0], 0);
  EXPECT_EQ(shaded(Shading::distance)[3], 128);
  EXPECT_GT(shaded(Shading::slope)[0], shaded(Shading::slope)[3] + 40);
  EXPECT_LT(shaded(Shading::slope)[6], shaded(Shading::slope)[3] - 40);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "needs distances", [&] {
    colorize({1, 3, smooth}, grey, {.shading = Shading::slope});
  }));
}

TEST(Navigation, ZoomingKeepsThePointUnderTheCursorAtAnyDepth) {
  Scene scene{.formula = mandelbrot(), .center = "-1+i", .radius = 2, .width = 200, .height = 100};
  EXPECT_EQ(point_at(scene, 125, 0).text(), "0+3i");
  for (int step = 0; step < 50; ++step) scene = zoomed(scene, 125, 50, 1e10);
  EXPECT_EQ(scene.radius->text(), "2e-500");
  EXPECT_EQ(scene.center->imag().text(), "1");

  const Scene deep{
      .formula = mandelbrot(), .center = "-1e-500+i", .radius = "2e-500", .width = 200, .height = 100};
  EXPECT_EQ(zoomed(deep, 125, 50, 4).center->real().text(), "-2.5e-501");
  EXPECT_EQ(zoomed(deep, 125, 50, 0.5).center->real().text(), "-2e-500");
}

TEST(Animation, ZoomsByEqualFactorsAndEndsOnTheScene) {
  Animation animation({.formula = mandelbrot(), .center = "i", .radius = "1e-400", .width = 32, .height = 32},
                      {.frames = 5, .from_radius = 1});
  double low = 0;
  for (int number = 0; number < 5; ++number) {
    const Frame frame = animation.frame(number);
    EXPECT_EQ(frame.scene.radius->text(), number == 0 ? "1" : "1e-" + std::to_string(100 * number));
    EXPECT_GT(frame.levels.low, std::exchange(low, frame.levels.low));
    EXPECT_GT(*frame.scene.iterations, frame.levels.high);
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "no frame 5", [&] { animation.frame(5); }));
}

TEST(Animation, MovesTheConstantAtAnEvenSpeed) {
  const Scene scene{.formula = julia("0.5"), .width = 16, .height = 16, .iterations = 50};
  Animation line(scene, {.frames = 5, .path = {"0.5+0.75i", "0.25+0.75i"}});
  EXPECT_EQ(line.frame(1).scene.formula.constant->text(), "0.5+0.25i");
  EXPECT_EQ(line.frame(3).scene.formula.constant->text(), "0.5+0.75i");
  EXPECT_EQ(line.frame(4).scene.formula.constant->text(), "0.25+0.75i");
  EXPECT_EQ(line.frame(0).scene.radius->text(), line.frame(4).scene.radius->text());

  Animation loop(scene, {.frames = 400, .circle = "0.25"});
  const Point constant = *loop.frame(100).scene.formula.constant;
  EXPECT_NEAR(constant.real().to_double(), 0.25, 1e-15);
  EXPECT_NEAR(constant.imag().to_double(), 0.25, 1e-15);
  EXPECT_NEAR(loop.frame(399).levels.low, loop.frame(0).levels.low, 0.05);
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, "nothing moves", [&] { Animation(scene, {.frames = 2}); }));
}

}  // namespace
}  // namespace argand::fractal
