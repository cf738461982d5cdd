#include <hwy/targets.h>

#include <cmath>

#include "argand/fractal.hpp"
#include "fractal/gpu/engine.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/glslang.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::fractal {
namespace {

using test::fails_with;
using Counts = std::vector<std::int32_t>;
using Julia = test::OnDevice;
using GlJulia = test::OnDevice;
using JuliaShader = test::WithGlslang;

/// The definition, one sample at a time.
template <class Real>
Counts plain_counts(const Scene& scene) {
  const Index rows = scene.height * scene.supersample;
  const Index columns = scene.width * scene.supersample;
  const long double radius = scene.radius->to_double();
  const Point& constant = scene.formula.constant();
  const std::complex c(static_cast<Real>(constant.real().to_double()),
                       static_cast<Real>(constant.imag().to_double()));
  const auto bound = static_cast<Real>(scene.escape_radius * scene.escape_radius);
  Counts counts;
  for (Index y = 0; y < rows; ++y) {
    for (Index x = 0; x < columns; ++x) {
      auto re = static_cast<Real>(scene.center.real().to_double() + radius * (2 * x + 1 - columns) / rows);
      auto im = static_cast<Real>(scene.center.imag().to_double() + radius * (rows - 2 * y - 1) / rows);
      counts.push_back(-1);
      for (int n = 1; n <= scene.iterations && counts.back() < 0; ++n) {
        std::tie(re, im) = std::pair(re * re + c.real() - im * im, re * im + c.imag() + re * im);
        if (re * re + im * im > bound) counts.back() = n;
      }
    }
  }
  return counts;
}

Index differences(const Field& field, const Counts& expected) {
  EXPECT_EQ(field.counts().size(), expected.size());
  Index count = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) count += field.counts()[i] != expected[i] ? 1 : 0;
  return count;
}

/// A real GPU may fuse a multiply and an add, which changes the counts of long, chaotic orbits.
bool may_fuse(const Device& device) {
  return device.name() != "cpu" && !device::Backend::of(device).is_software();
}

/// Off centre, with sizes that fill no vector, batch or tile.
Scene lopsided(Index iterations) {
  return {.center = "0.3-0.2i",
          .radius = 0.7,
          .width = 67,
          .height = 45,
          .iterations = iterations,
          .supersample = 1};
}

TEST_P(Julia, DrawsTheFiveClassicPictures) {
  struct Classic {
    const char* constant;
    int iterations;
    int fewest;
    int most;
  };
  for (const Classic& classic : {Classic{"-0.8+0.156i", 100, 32131 - 60, 32131 + 60},
                                 {"0.285+0.02i", 100, 104381 - 60, 104381 + 60},
                                 {"0.285+0.01i", 100, 4782 - 60, 4782 + 60},
                                 {"0.73i", 100, 5, 80},
                                 {"-0.70176-0.3842i", 25, 29530 - 60, 29530 + 60}}) {
    const Field field = render(device(), {.formula = julia(classic.constant),
                                          .center = "0.0025+0.0025i",
                                          .radius = 1.5,
                                          .width = 600,
                                          .height = 600,
                                          .iterations = classic.iterations,
                                          .escape_radius = std::sqrt(1000.0),
                                          .supersample = 1});
    const auto inside = std::count(field.counts().begin(), field.counts().end(), -1);
    EXPECT_GE(inside, classic.fewest) << classic.constant;
    EXPECT_LE(inside, classic.most) << classic.constant;
  }
}

TEST_P(Julia, MatchesThePlainLoop) {
  for (const Index iterations : {1, 30, 600}) {
    const Scene scene = lopsided(iterations);
    const Index allowed = may_fuse(device()) ? iterations * scene.width * scene.height / 4000 : 0;
    EXPECT_LE(differences(render(device(), scene), plain_counts<float>(scene)), allowed) << iterations;
  }
}

TEST_P(Julia, SmoothValuesOfTheUnitDiscFollowItsClosedForm) {
  // With c = 0, |z_n| = |z|^(2^n), so the smooth value is log2(ln R / ln |z|). The far view starts outside
  // R².
  for (const double radius : {2.0, 1e6}) {
    const Field field = render(
        device(), {.formula = julia("0"), .radius = radius, .width = 300, .height = 4, .supersample = 2});
    ASSERT_TRUE(field.shape() == Shape({8, 600}));
    for (int i = 0; i < 8 * 600; ++i) {
      const auto [y, x] = std::div(i, 600);
      const double distance = radius / 8 * std::hypot(2 * x + 1 - 600, 8 - 2 * y - 1);
      if (distance < 1) {
        ASSERT_TRUE(std::isnan(field.smooth()[i]) && field.counts()[i] == -1);
      } else {
        const double expected = std::log2(std::log(256) / std::log(distance));
        ASSERT_NEAR(field.smooth()[i], expected, 1e-4);
        ASSERT_EQ(field.counts()[i], std::max(1.0, std::floor(expected) + 1));
      }
    }
  }
}

TEST_P(Julia, CountsPastTheLoopCapOfDrivers) {
  // These orbits spiral away from a fixed point that only just repels.
  const Scene spiral{.formula = julia("-0.390549118+0.586804624i"),
                     .center = "-0.368692+0.337752i",
                     .radius = 0.01,
                     .width = 2,
                     .height = 2,
                     .iterations = 1'000'000,
                     .supersample = 1};
  const Field field = render(device(), spiral);
  for (const int count : field.counts()) EXPECT_GT(count, 2 * 65'535);
  EXPECT_TRUE(may_fuse(device()) || differences(field, plain_counts<float>(spiral)) == 0);
}

TEST_P(GlJulia, RefusesWhatF32CannotResolve) {
  const auto code = ErrorCode::unsupported;
  const auto view = [&](const char* center, double radius) {
    return render(device(),
                  {.center = center, .radius = radius, .width = 64, .height = 64, .supersample = 1});
  };
  EXPECT_NO_THROW(view("0.5+0.1i", 1e-4));
  EXPECT_TRUE(fails_with(code, device().name() + " cannot resolve", [&] { view("0.5+0.1i", 1e-6); }));
  EXPECT_TRUE(fails_with(code, "use the device cpu", [&] { view("0", 1e-4); }));
  EXPECT_TRUE(fails_with(code, "at most 16777216", [&] { render(device(), lopsided((1 << 24) + 1)); }));
}

TEST_P(GlJulia, RefusesAViewWhoseOrbitsLoseTheirDigitsLater) {
  // For c = -2, √2 goes to 0 and then to the tip of the set. For c = -1, the point 1 goes to 0 and stays
  // inside.
  const auto view = [&](const char* constant, const char* center) {
    return render(device(), {.formula = julia(constant),
                             .center = center,
                             .radius = 1e-4,
                             .width = 64,
                             .height = 64,
                             .supersample = 1});
  };
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "cannot resolve", [&] { view("-2", "1.41421356"); }));
  EXPECT_EQ(std::ranges::count(view("-1", "1").counts(), -1), 64 * 64);
}

INSTANTIATE_TEST_SUITE_P(On, Julia, test::all_devices(), test::device_label);
INSTANTIATE_TEST_SUITE_P(On, GlJulia, test::gl_devices(), test::device_label);

TEST(GpuJulia, TilesAndResumesWithinTheLimitsOfATinyGpu) {
  device::Limits limits = test::tiny_gpu();
  limits.max_loop_trips = 7;
  const Scene scene = lopsided(250);
  EXPECT_EQ(differences(render(test::SimulatedGpu::open(limits), scene), plain_counts<float>(scene)), 0);
}

TEST_F(JuliaShader, IsValidInEveryDialect) {
  expect_valid_shaders(gpu::plan(Job(Scene{}), test::large_gpu()));
}

TEST(CpuJulia, EveryInstructionSetAndThreadCountGivesThePlainLoopsCounts) {
  Scene deep = lopsided(3000);
  deep.center = "1.5275031186435346-0.0759121783522879i";  // A repelling fixed point.
  deep.radius = 1e-11;
  const Counts in_f64 = plain_counts<double>(deep);
  EXPECT_GT(*std::max_element(in_f64.begin(), in_f64.end()), 300);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int threads : {1, 3}) {
      const Device cpu = Device::open("cpu", {.threads = threads});
      for (const Index iterations : {31, 32, 33, 48, 49, 2000}) {
        const Scene scene = lopsided(iterations);
        EXPECT_EQ(differences(render(cpu, scene), plain_counts<float>(scene)), 0) << hwy::TargetName(target);
      }
      EXPECT_EQ(differences(render(cpu, deep), in_f64), 0) << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Scene, WithoutARadiusShowsTheWholeSet) {
  // The set of -2 is the segment from -2 to 2, and that of 0 is the unit disc.
  const auto radius_of = [](const char* constant, Index width) {
    const Field field =
        render(Device::open("cpu"), {.formula = julia(constant), .width = width, .height = 10});
    return field.scene().radius->to_double();
  };
  EXPECT_NEAR(radius_of("-2", 10), 2.2, 0.02);
  EXPECT_NEAR(radius_of("-2", 20), 1.1, 0.02);
  EXPECT_NEAR(radius_of("0", 20), 1.1, 0.02);
}

TEST(Scene, NonsenseIsRefusedWithItsLimit) {
  const auto refused = [](const Scene& scene, std::string_view words,
                          ErrorCode code = ErrorCode::invalid_argument) {
    return fails_with(code, words, [&] { render(Device::open("cpu"), scene); });
  };
  EXPECT_TRUE(refused({.radius = 0}, "above zero"));
  EXPECT_TRUE(refused({.radius = "-1e-999"}, "above zero"));
  EXPECT_TRUE(refused({.radius = "1e999"}, "the limit is 1e+09"));
  EXPECT_TRUE(refused({.center = "1e999i"}, "the limit is 1e+09"));
  EXPECT_TRUE(refused({.width = 0}, "width must be from 1"));
  EXPECT_TRUE(refused({.height = Index{1} << 62}, "height must be from 1"));
  EXPECT_TRUE(refused({.iterations = 0}, "iterations must be from 1"));
  EXPECT_TRUE(refused({.supersample = 17}, "from 1 to 16"));
  EXPECT_TRUE(refused({.escape_radius = 1.9}, "escape radius must be from 2"));
  EXPECT_TRUE(refused({.escape_radius = NAN}, "escape radius must be from 2"));
  EXPECT_TRUE(refused({.formula = julia("300")}, "past the escape radius"));
  EXPECT_TRUE(refused({.width = 1'000'000, .height = 1'000'000}, "GiB", ErrorCode::out_of_memory));
  EXPECT_TRUE(refused({.center = "0.5", .radius = 1e-14}, "cpu cannot resolve", ErrorCode::unsupported));
  EXPECT_TRUE(refused({.radius = "1e-1000"}, "cpu cannot resolve", ErrorCode::unsupported));
}

}  // namespace
}  // namespace argand::fractal
