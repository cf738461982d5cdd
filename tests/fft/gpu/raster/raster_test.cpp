#include <thread>

#include "fft/gpu/plan.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"
#include "support/glslang.hpp"
#include "support/reference_plan.hpp"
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
constexpr std::array kinds{Kind::complex, Kind::real, Kind::dct1, Kind::dct2, Kind::dct3,
                           Kind::dct4,    Kind::dst1, Kind::dst2, Kind::dst3, Kind::dst4};

Values forward(const Plan<float>& plan, const Values& signal) {
  Values spectrum(signal.size());
  plan.forward(signal, spectrum);
  return spectrum;
}

template <class Signal, class Spectrum>
double error_between(const Plan<float>& plan, const PlanOptions& options) {
  const auto signal = test::random_values<Signal>(element_count(plan.shape()));
  const auto spectrum = test::random_values<Spectrum>(element_count(plan.spectrum_shape()), 2);
  std::vector<Spectrum> there(spectrum.size());
  std::vector<Signal> back(signal.size());
  plan.forward(signal, there);
  plan.inverse(spectrum, back);
  return std::max(
      test::relative_error(there, test::reference_transform(test::widen(signal), options, false)),
      test::relative_error(back, test::reference_transform(test::widen(spectrum), options, true)));
}

/// The larger relative error of the two directions.
double error_of(const Device& device, const PlanOptions& options) {
  const Plan<float> plan(device, options);
  if (options.kind == Kind::complex) return error_between<Complex, Complex>(plan, options);
  return options.kind == Kind::real ? error_between<float, Complex>(plan, options)
                                    : error_between<float, float>(plan, options);
}

/// Against the CPU's convolution in f64, which its own tests hold to the plain sums.
template <class T, class Wide>
double convolution_error(const Device& device, const Shape& kernel_shape, const ConvolutionOptions& options) {
  const auto signal = test::random_values<T>(element_count(options.shape));
  const auto taps = test::random_values<T>(element_count(kernel_shape), 2);
  const std::vector<Wide> wide_taps(taps.begin(), taps.end());
  const Convolution<Wide> judge(Device::open("cpu"), View(wide_taps, kernel_shape), options);
  std::vector<Wide> expected(element_count(judge.result_shape()));
  judge.apply(std::vector<Wide>(signal.begin(), signal.end()), expected);
  std::vector<T> result(expected.size());
  Convolution<T>(device, View(taps, kernel_shape), options).apply(signal, result);
  return test::relative_error(result, test::widen(expected));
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

TEST_P(Raster, TransformsRowsWiderThanHalfFloatsCount) {
  EXPECT_LE(error_of(device(), {.shape = {3, 5000}}), smooth_bound);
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
  EXPECT_TRUE(fails_with(code, "holds at most", [&] { Plan<float>(device(), {.shape = {Index{1} << 40}}); }));
}

INSTANTIATE_TEST_SUITE_P(On, Raster, test::raster_devices(), test::device_label);

TEST(RasterPlan, EveryKindAndShortLengthStaysWithinItsArrays) {
  for (const device::Limits& limits : {test::large_gpu(), test::tiny_gpu()}) {
    const Device gpu = SimulatedGpu::open(limits);
    for (const Kind kind : kinds) {
      for (Index length = kind == Kind::dct1 ? 2 : 1; length <= (kind == Kind::complex ? 150 : 40);
           ++length) {
        EXPECT_LE(error_of(gpu, {.shape = {3, length}, .axes = {1}, .kind = kind}), smooth_bound)
            << name_of(kind) << " " << length;
      }
    }
  }
}

TEST(RasterPlan, EveryChoiceOfAxesAndNormWorksOnATinyGpu) {
  const Device gpu = SimulatedGpu::open(test::tiny_gpu());
  int turn = 0;
  for (const Axes& axes : std::vector<Axes>{{}, {0}, {1}, {2}, {3}, {0, 2}, {3, 1}, {-2, -1, 0}}) {
    for (const Kind kind : kinds) {
      const PlanOptions options{
          {6, kind == Kind::dct1 ? 2 : 1, 9, 4}, axes, kind, static_cast<Norm>(++turn % 3)};
      EXPECT_LE(error_of(gpu, options), smooth_bound) << name_of(kind) << to_string(axes);
    }
  }
}

TEST(RasterPlan, ChirpsAreExactWhereSquaresPass32Bits) {
  EXPECT_LE(error_of(SimulatedGpu::open(test::large_gpu()), {.shape = {46501}}), bluestein_bound);
}

TEST(RasterPlan, ConvolvesInEveryMode) {
  const Device gpu = SimulatedGpu::open(test::large_gpu());
  const std::vector<std::array<Shape, 3>> cases{{{{1}, {1}, {}}},         {{{37}, {5}, {}}},
                                                {{{4}, {11}, {}}},        {{{9, 12}, {3, 4}, {1, 0}}},
                                                {{{3, 20}, {3, 6}, {1}}}, {{{7, 10, 3}, {2, 5, 1}, {0, 1}}}};
  for (const auto& [shape, kernel_shape, axes] : cases) {
    for (const Mode mode : {Mode::full, Mode::same, Mode::valid, Mode::circular}) {
      for (const bool correlate : {false, true}) {
        const ConvolutionOptions options{shape, axes, mode, correlate};
        EXPECT_LE((convolution_error<float, double>(gpu, kernel_shape, options)), bluestein_bound)
            << to_string(shape);
        EXPECT_LE((convolution_error<Complex, std::complex<double>>(gpu, kernel_shape, options)),
                  bluestein_bound)
            << to_string(shape);
      }
    }
  }
}

TEST(RasterPlan, TakesLinesInGroupsWhereTheirWorkArraysWouldNotFit) {
  const Device gpu = SimulatedGpu::open(test::tiny_gpu());
  EXPECT_LE(error_of(gpu, {.shape = {37, 55}}), bluestein_bound);
  EXPECT_LE(error_of(gpu, {.shape = {3, 677}, .axes = {1}}), bluestein_bound);
  EXPECT_LE(error_of(gpu, {.shape = {5, 74, 11}, .axes = {1}, .kind = Kind::dst1}), bluestein_bound);
  EXPECT_LE(error_of(gpu, {.shape = {63, 63}, .kind = Kind::real}), smooth_bound);
}

TEST(RasterPlan, FillsATextureToItsLastTexelAndNoFurther) {
  const Device gpu = SimulatedGpu::open(test::tiny_gpu());
  EXPECT_LE(error_of(gpu, {.shape = {2048}}), smooth_bound);
  EXPECT_LE(error_of(gpu, {.shape = {1021}}), bluestein_bound);
  const auto code = ErrorCode::unsupported;
  EXPECT_TRUE(fails_with(code, "tiny holds at most 2048", [&] { Plan<float>(gpu, {.shape = {2, 1125}}); }));
  EXPECT_TRUE(fails_with(code, "needs a work array of shape", [&] { Plan<float>(gpu, {.shape = {1031}}); }));
}

TEST(RasterPlan, AxesOfOneLengthShareTablesAndScratch) {
  const Problem problem({.shape = {1024, 1024}, .kind = Kind::dct4}, Precision::f32);
  const device::Program program = gpu_program({problem, Direction::forward}, test::large_gpu());
  const auto count = [&](device::Slot::Role role) {
    return std::ranges::count(program.slots, role, &device::Slot::role);
  };
  EXPECT_EQ(count(device::Slot::Role::table), 2) << program.describe();
  EXPECT_EQ(count(device::Slot::Role::scratch), 2) << program.describe();
}

TEST(RasterPlan, PaddingMultiplyingAndCroppingCostNoDraws) {
  const ConvolutionProblem problem({.shape = {1000}, .mode = Mode::same}, {49}, device::ElementType::c64);
  EXPECT_EQ(problem.period, Shape{1024});
  EXPECT_EQ(gpu_program(problem, test::large_gpu()).program.launches.size(), 2 * 5);
}

TEST(RasterPlan, RefusesIndicesThatEs2CannotCount) {
  const device::Limits es2{"ES 2", kernel::Dialect::es100, true, 16384};
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "count to 16777216", [&] {
    gpu_program({Problem({.shape = {10'000'001}, .kind = Kind::dct1}, Precision::f32), Direction::forward},
                es2);
  }));
}

TEST_F(RasterShaders, AreValidInEveryDialect) {
  const Problem problem({.shape = {37, 22}, .kind = Kind::dst3, .norm = Norm::ortho}, Precision::f32);
  expect_valid_shaders(gpu_program({problem, Direction::forward}, test::large_gpu()));
}

}  // namespace
}  // namespace argand::fft
