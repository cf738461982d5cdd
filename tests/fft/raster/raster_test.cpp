#include <numbers>
#include <thread>

#include "fft/raster/plan.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/glslang.hpp"
#include "support/reference_fft.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::fft {
namespace {

using test::Exact;
using test::fails_with;
using test::SimulatedGpu;
using Complex = std::complex<float>;
using Values = std::vector<Complex>;
using Raster = test::OnDevice;
using RasterShaders = test::WithGlslang;

constexpr double smooth_bound = 3e-7;
constexpr double bluestein_bound = 6e-7;

Values forward(const Plan<float>& plan, const Values& signal) {
  Values spectrum(signal.size());
  plan.forward(signal, spectrum);
  return spectrum;
}

/// The larger relative error of the two directions, with NumPy's norms spelled out here.
double error_of(const Device& device, const PlanOptions& options) {
  const Plan<float> plan(device, options);
  const Values input = test::random_values<Complex>(element_count(options.shape));
  auto points = static_cast<long double>(options.axes.empty() ? input.size() : 1);
  for (const Index axis : options.axes)
    points *= options.shape[(axis + options.shape.size()) % options.shape.size()];

  double worst = 0;
  for (const bool inverse : {false, true}) {
    Values output(input.size());
    inverse ? plan.inverse(input, output) : plan.forward(input, output);
    std::vector<Exact> expected =
        test::reference_sums(test::widen(input), options.shape, options.axes, inverse);
    const bool divided = options.norm == (inverse ? Norm::backward : Norm::forward);
    for (Exact& value : expected)
      value /= options.norm == Norm::ortho ? std::sqrt(points) : divided ? points : 1;
    worst = std::max(worst, test::relative_error(output, expected));
  }
  return worst;
}

TEST_P(Raster, AMillionPointsAreAsAccurateAsOnACpu) {
  const Shape shape{1 << 20};
  const Values signal = test::random_values<Complex>(shape[0]);
  const Values spectrum = forward(Plan<float>(device(), {.shape = shape}), signal);
  const std::vector<Exact> expected = test::reference_sums(test::widen(signal), shape, {}, false);
  long double largest = 0;
  for (std::size_t k = 0; k < expected.size(); ++k)
    largest = std::max(largest, std::abs(Exact(spectrum[k]) - expected[k]));
  const double relative = test::relative_error(spectrum, expected);
  EXPECT_LE(relative, smooth_bound);
  EXPECT_LT(largest, 1e-3);
  std::printf("relative error %.2e, largest %.2Le\n", relative, largest);
}

TEST_P(Raster, TransformsSmoothAndPrimeLengths) {
  for (const Index length : {1, 2, 8, 1001, 2048, 48000}) {
    EXPECT_LE(error_of(device(), {.shape = {length}}), smooth_bound) << length;
  }
  EXPECT_LE(error_of(device(), {.shape = {1009}}), bluestein_bound);
}

TEST_P(Raster, TransformsChosenAxes) {
  EXPECT_LE(error_of(device(), {.shape = {12, 20}, .norm = Norm::ortho}), smooth_bound);
  EXPECT_LE(error_of(device(), {.shape = {3, 17, 4}, .axes = {-1, 1}, .norm = Norm::forward}),
            bluestein_bound);
}

TEST_P(Raster, TransformsRowsWiderThanHalfFloatsCount) {
  EXPECT_LE(error_of(device(), {.shape = {3, 5000}}), smooth_bound);
}

TEST_P(Raster, AnImpulseGivesTheRootsWhereSquaresPass32Bits) {
  constexpr Index length = 46500;
  Values impulse(length);
  impulse[1] = 1;
  std::vector<Exact> roots;
  for (Index k = 0; k < length; ++k)
    roots.push_back(std::polar(1.0L, -2 * std::numbers::pi_v<long double> * k / length));
  EXPECT_LE(test::relative_error(forward(Plan<float>(device(), {.shape = {length}}), impulse), roots),
            bluestein_bound);
}

TEST_P(Raster, WorksInPlaceAndOtherwiseLeavesItsInput) {
  for (const Index length : {1, 2, 2048}) {
    const Plan<float> plan(device(), {.shape = {length}});
    const Values signal = test::random_values<Complex>(length);
    Array<Complex> array = upload(device(), View(signal, {length}));
    Array<Complex> spectrum(device(), {length});
    plan.forward(array, spectrum);
    EXPECT_EQ(download(array), signal);
    plan.forward(array, array);
    EXPECT_EQ(download(array), download(spectrum));
    EXPECT_EQ(download(array), forward(plan, signal));
  }
}

TEST_P(Raster, ThreadsShareAPlan) {
  const Plan<float> plan(device(), {.shape = {2048}});
  std::vector<int> agreed(4);
  {
    std::vector<std::jthread> threads;
    for (int id = 0; id < 4; ++id) {
      const Values signal = test::random_values<Complex>(2048, id);
      threads.emplace_back([&, id, signal, expected = forward(plan, signal)] {
        for (int i = 0; i < 10; ++i) agreed[id] += forward(plan, signal) == expected ? 1 : 0;
      });
    }
  }
  EXPECT_EQ(agreed, std::vector<int>(4, 10));
}

TEST_P(Raster, RefusesWhatItCannotDo) {
  const auto code = ErrorCode::unsupported;
  EXPECT_TRUE(
      fails_with(code, device().name() + " has no f64", [&] { Plan<double>(device(), {.shape = {8}}); }));
  EXPECT_TRUE(
      fails_with(code, "not dct2", [&] { Plan<float>(device(), {.shape = {8}, .kind = Kind::dct2}); }));
  EXPECT_TRUE(fails_with(code, "holds at most", [&] { Plan<float>(device(), {.shape = {Index{1} << 40}}); }));
}

INSTANTIATE_TEST_SUITE_P(On, Raster, test::raster_devices(), test::device_label);

TEST(RasterPlan, EveryShortLengthStaysWithinItsArrays) {
  const Device gpu = SimulatedGpu::open(test::large_gpu());
  for (Index length = 1; length <= 150; ++length) {
    EXPECT_LE(error_of(gpu, {.shape = {length}}), smooth_bound) << length;
  }
}

TEST(RasterPlan, EveryChoiceOfAxesAndNormWorksOnATinyGpu) {
  const Device gpu = SimulatedGpu::open(test::tiny_gpu());
  for (const Axes& axes : std::vector<Axes>{{}, {0}, {1}, {2}, {3}, {0, 2}, {3, 1}, {-2, -1, 0}}) {
    for (const Norm norm : {Norm::backward, Norm::ortho, Norm::forward}) {
      EXPECT_LE(error_of(gpu, {.shape = {6, 1, 19, 4}, .axes = axes, .norm = norm}), smooth_bound)
          << to_string(axes);
    }
  }
}

TEST(RasterPlan, FillsATextureToItsLastTexelAndNoFurther) {
  const Device gpu = SimulatedGpu::open(test::tiny_gpu());
  EXPECT_LE(error_of(gpu, {.shape = {2048}}), smooth_bound);
  EXPECT_LE(error_of(gpu, {.shape = {1021}}), bluestein_bound);
  const auto code = ErrorCode::unsupported;
  EXPECT_TRUE(fails_with(code, "tiny holds at most 2048", [&] { Plan<float>(gpu, {.shape = {2, 1125}}); }));
  EXPECT_TRUE(fails_with(code, "work array of shape (2560)", [&] { Plan<float>(gpu, {.shape = {1031}}); }));
}

TEST(RasterPlan, AxesOfOneLengthShareTablesAndTwoScratchArrays) {
  const device::Program program =
      raster::plan(Problem({.shape = {1024, 1024}}, Precision::f32), test::large_gpu());
  const auto count = [&](device::Slot::Role role) {
    return std::ranges::count(program.slots, role, &device::Slot::role);
  };
  EXPECT_EQ(program.launches.size(), 10);
  EXPECT_EQ(count(device::Slot::Role::table), 4);
  EXPECT_EQ(count(device::Slot::Role::scratch), 2);
  EXPECT_TRUE(program.describe().ends_with("axis 1, radix 4: scratch 1, twiddles 4 x 256 -> output"));
}

TEST_F(RasterShaders, AreValidInEveryDialect) {
  expect_valid_shaders(raster::plan(Problem({.shape = {3, 17}}, Precision::f32), test::large_gpu()));
}

}  // namespace
}  // namespace argand::fft
