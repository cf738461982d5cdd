// Plans with steps: random mixtures of them on the CPU and on absent GPUs, and the public interface.
#include "argand/fused.hpp"

#include <random>

#include "conformance/cases.hpp"
#include "fft/gpu/plan.hpp"
#include "support/errors.hpp"
#include "support/nvrtc.hpp"
#include "support/reference_fft.hpp"
#include "support/simulated_gpu.hpp"

namespace argand::fft {
namespace {

using device::ElementType;
using test::fails_with;
using C64 = std::complex<float>;

class Dice {
 public:
  explicit Dice(unsigned seed) : generator_(seed) {}

  Index below(Index count) { return static_cast<Index>(generator_() % count); }
  bool one_in(Index count) { return below(count) == 0; }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(std::ssize(choices))];
  }

  /// A shape that can be broadcast to this one; or none.
  std::optional<Shape> factor_for(const Shape& shape) {
    if (one_in(2)) return std::nullopt;
    Shape factor;
    for (Index axis = below(std::ssize(shape)); axis < std::ssize(shape); ++axis)
      factor.push_back(one_in(3) ? 1 : shape[axis]);
    return factor;
  }

 private:
  std::mt19937 generator_;
};

PlanOptions random_transform(Dice& dice, Index most_points) {
  PlanOptions options{
      .kind = dice.one_in(4) ? static_cast<Kind>(2 + dice.below(8)) : dice.among({Kind::complex, Kind::real}),
      .norm = Norm::ortho};
  const Index rank = 1 + dice.below(3);
  while (options.shape.empty() || element_count(options.shape) > most_points ||
         element_count(options.shape) < most_points / 30) {
    options.shape = {};
    for (Index axis = 0; axis < rank; ++axis)
      options.shape.push_back(dice.among<Index>({2, 3, 8, 9, 16, 37, 45, 74, 256, 331, 1200, 20'000}));
  }
  std::vector<Index> axes(rank);
  std::iota(axes.begin(), axes.end(), 0);
  std::rotate(axes.begin(), axes.begin() + dice.below(rank), axes.end());
  options.axes = Axes(std::span(axes).first(1 + dice.below(rank)));
  return options;
}

test::FusedSteps random_steps(unsigned seed, Index most_points, bool has_f64) {
  using enum ElementType;
  Dice dice(seed);
  FusedOptions options{random_transform(dice, most_points), dice.one_in(3)};
  const FusedProblem plain({options.transform, Precision::f32},
                           options.inverse ? Direction::inverse : Direction::forward);
  Shape read = plain.source_shape();
  Shape& kept = options.after.shape = options.after.first = plain.result_shape();
  for (Index axis = 0; axis < std::ssize(read); ++axis) {
    if (plain.transforms(axis) && dice.one_in(2))
      read[axis] -= dice.below(read[axis] * 2 / 3 + 1) % read[axis];
    const Index dropped = plain.transforms(axis) && dice.one_in(3) ? dice.below(kept[axis] / 2 + 1) : 0;
    kept[axis] -= dropped;
    options.after.first[axis] = dice.below(dropped + 1);
  }
  (dice.one_in(3) ? options.before.frames : options.before.shape) = read;
  for (std::size_t axis = 0; axis < options.before.frames.size(); ++axis)
    options.before.strides.push_back(dice.one_in(4) ? 1 + dice.below(5)
                                                    : (row_major_strides(read)[axis] + 1) / 2);
  options.after.shift = dice.one_in(3);
  options.after.measure = dice.one_in(2) ? Measure::value : static_cast<Measure>(dice.below(4));

  const bool reads_complex = device::is_complex(plain.source_type());
  const bool writes_complex = device::is_complex(plain.result_type());
  const ElementType input = dice.among({f32, f32, has_f64 ? f64 : f32, f16, bf16, i16, u8});
  const bool may_overflow = input == i16 || input == u8 || !options.before.strides.empty();
  const ElementType output = dice.among({f32, f32, has_f64 ? f64 : f32, may_overflow ? f32 : f16, bf16});
  return {options,
          device::with_parts(input, reads_complex && !dice.one_in(5)),
          device::with_parts(output, writes_complex && options.after.measure == Measure::value),
          dice.factor_for(read),
          dice.factor_for(kept),
          reads_complex && dice.one_in(2),
          writes_complex && dice.one_in(2)};
}

void expect_random_steps_right(const Device& device, unsigned count, Index most_points, bool has_f64) {
  for (unsigned seed = 0; seed < count; ++seed) {
    const test::FusedSteps steps = random_steps(seed, most_points, has_f64);
    SCOPED_TRACE(
        fmt::format("seed {}: {}", seed, FusedProblem(steps.options, steps.input, steps.output).describe()));
    const test::Case one = test::fused_case("", steps);
    // Positive samples have one large result, whose rounding reaches the small ones that a crop keeps.
    const double allowance = device::number_of(steps.input) == ElementType::u8 ? 4 : 1;
    try {
      EXPECT_LE(one.error(device), one.bound * allowance);
    } catch (const Error& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

TEST(FusedPlan, AnyStepsAreRightOnTheCpu) {
  expect_random_steps_right(Device::open("cpu"), 600, 2000, true);
  expect_random_steps_right(Device::open("cpu", {.threads = 3}), 80, 100'000, true);
}

TEST(FusedPlan, ALargeArrayIsLoadedARowAtATime) {
  const Device cpu = Device::open("cpu", {.threads = 3});
  for (const test::FusedSteps& steps :
       std::vector<test::FusedSteps>{{{{{720, 1030}, {}, Kind::real}, false, {.shape = {333, 700}}},
                                      ElementType::i16,
                                      ElementType::c64,
                                      Shape{333, 1}},
                                     {{{{48, 50, 210}}, true, {.shape = {48, 25, 210}}},
                                      ElementType::c64,
                                      ElementType::c64,
                                      Shape{25, 210}}}) {
    const detail::AnyFusedPlan plan(cpu, steps.options, steps.input, steps.output);
    EXPECT_NE(plan.describe().find("a row at a time"), std::string::npos) << plan.describe();
    const test::Case one = test::fused_case("", steps);
    EXPECT_LE(one.error(cpu), one.bound);
  }
}

TEST(FusedPlan, AnyStepsAreRightInTheComputeEngine) {
  expect_random_steps_right(test::SimulatedGpu::open(device::h100_limits()), 150, 2000, true);
  device::Limits cramped = device::small_gpu_limits();
  cramped.compute->shared_bytes = 4096;
  expect_random_steps_right(test::SimulatedGpu::open(cramped), 150, 4000, false);
}

TEST(FusedPlan, AnyStepsAreRightInTheRasterEngine) {
  expect_random_steps_right(test::SimulatedGpu::open(test::large_gpu()), 100, 1000, false);
}

FusedOptions spectrogram_of(Index frames, Index length, Index hop) {
  return {.transform = {.shape = {frames, length}, .axes = {1}, .kind = Kind::real},
          .before = {.strides = {hop, 1}, .factor = test::random_values<float>(length)},
          .after = {.measure = Measure::power}};
}

TEST(FusedPlan, FramesArePartedAmongBindings) {
  device::Limits limits = device::small_gpu_limits();
  limits.compute->max_binding_bytes = 20'000;
  for (const Index hop : {7, 32, 301}) {
    const test::Case one = test::fused_case(
        "", {{.transform = {{3, 150, 64}, {2}, Kind::real}, .before = {.strides = {2, hop, 1}}},
             ElementType::f32,
             ElementType::c64,
             Shape{3, 1, 64}});
    if (hop < 64) {
      EXPECT_LE(one.error(test::SimulatedGpu::open(limits)), one.bound) << hop;
    }
    const test::Case flat =
        test::fused_case("", {spectrogram_of(200, 64, hop), ElementType::i16, ElementType::f32, Shape{64}});
    EXPECT_LE(flat.error(test::SimulatedGpu::open(limits)), flat.bound) << hop;
  }
}

TEST(FusedPlan, NoStepAddsAPassOnAnH100) {
  for (const PlanOptions& transform : std::vector<PlanOptions>{{{500, 1024}, {1}, Kind::real},
                                                               {{500, 1009}, {1}},
                                                               {{1 << 20}},
                                                               {{2048, 2048}, {}, Kind::real},
                                                               {{64, 64, 64}, {}, Kind::dct2}}) {
    const FusedProblem plain({transform, Precision::f32}, Direction::forward);
    FusedOptions options{
        transform, false, {.shape = transform.shape}, {.shift = true, .shape = plain.result_shape()}};
    for (const Index axis : plain.transform.axes) {
      options.before.shape[axis] /= 2;
      options.after.shape[axis] -= 3;
    }
    options.before.factor = std::vector<float>(options.before.shape.back(), 2);
    options.after.factor = std::vector<float>(options.after.shape.back(), 2);
    options.after.measure = Measure::decibels;
    EXPECT_EQ(
        gpu_program({options, ElementType::i16, ElementType::f16}, device::h100_limits()).launches.size(),
        gpu_program(plain, device::h100_limits()).launches.size());
  }
}

using FusedCuda = test::WithNvrtc;

TEST_F(FusedCuda, EveryNarrowTypeCompilesWithoutSpills) {
  using enum ElementType;
  const FusedOptions shifted{.transform = {{999, 256}, {1}}, .after = {.shift = true}};
  for (const FusedProblem& problem :
       {FusedProblem(spectrogram_of(999, 1024, 256), i16, f16),
        FusedProblem(spectrogram_of(999, 64, 3), u8, bf16), FusedProblem(shifted, complex_u8, complex_f16),
        FusedProblem(shifted, complex_f16, complex_bf16)})
    EXPECT_TRUE(
        compiles_without_spills(gpu_program(problem, device::h100_limits()).launches.at(0).kernel, 90));
}

class FusedOnDevice : public test::OnDevice {};
INSTANTIATE_TEST_SUITE_P(All, FusedOnDevice, test::all_devices(), test::device_label);

TEST_P(FusedOnDevice, HalfPrecisionOverflowsOnlyInTheStore) {
  const std::vector<Float16> signal(4096, Float16(60'000));
  std::vector<ComplexOf<Float16>> spectrum(2049);
  FusedOptions options{.transform = {.shape = {4096}, .kind = Kind::real, .norm = Norm::forward}};
  FusedPlan<Float16, ComplexOf<Float16>>(device(), options).run(signal, spectrum);
  EXPECT_EQ(static_cast<float>(spectrum[0].real), 60'000);
  options.transform.norm = Norm::backward;
  FusedPlan<Float16, ComplexOf<Float16>>(device(), options).run(signal, spectrum);
  EXPECT_EQ(static_cast<float>(spectrum[0].real), INFINITY);
  EXPECT_EQ(static_cast<float>(spectrum[1].real), 0);
}

TEST_P(FusedOnDevice, SilenceHasTheDecibelsOfTheLeastNormalNumber) {
  std::vector<float> levels(8);
  FusedPlan<float, float>(device(), {.transform = {{8}}, .after = {.measure = Measure::decibels}})
      .run(std::vector<float>(8), levels);
  for (const float level : levels) EXPECT_NEAR(level, -379.298, 1e-3);
}

TEST_P(FusedOnDevice, ViewsMayHaveAnyStrides) {
  const auto values = test::random_values<C64>(24);
  const FusedPlan<C64, float> plan(
      device(),
      {.transform = {{3, 8}, {1}}, .before = {.shape = {3, 4}}, .after = {.measure = Measure::power}});
  const View<const C64> strided(values.data() + 6, {3, 4}, {8, -2});
  std::vector<float> plain(24);
  std::vector<float> transposed(24);
  plan.run(download(upload(device(), strided)), plain);
  plan.run(strided, View(transposed.data(), {3, 8}, {1, 3}));
  for (Index i = 0; i < 24; ++i) EXPECT_EQ(plain[i], transposed[i % 8 * 3 + i / 8]);
}

TEST_P(FusedOnDevice, AConvolutionsCopyKeepsItsKernel) {
  const std::vector<float> signal{1, 2, 3};
  Convolution<float> changed(device(), upload(device(), View(signal, {3})),
                             {.shape = {3}, .mode = Mode::valid});
  const Convolution<float> copy = changed;
  std::vector<float> result(1);
  for (const float tap : {5.0F, 7.0F}) {
    changed.set_kernel(std::vector<float>{tap, 0, 0});
    changed.apply(signal, result);
    EXPECT_NEAR(result[0], 3 * tap, 1e-4);
  }
  copy.apply(signal, result);
  EXPECT_NEAR(result[0], 10, 1e-4);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "the kernel has 2 elements",
                         [&] { changed.set_kernel(std::vector<float>(2)); }));
}

TEST(FusedPlan, DecibelsAreAccurateOverTheWholeRangeOfF64) {
  std::vector<double> signal{INFINITY, NAN};
  for (int exponent = -150; exponent <= 150; ++exponent) signal.push_back(1.234 * std::pow(10.0, exponent));
  const FusedOptions options{.transform = {{std::ssize(signal), 1}, {1}},
                             .after = {.measure = Measure::decibels}};
  for (const Device& device : {Device::open("cpu"), test::SimulatedGpu::open(device::h100_limits())}) {
    std::vector<double> levels(signal.size());
    FusedPlan<double, double>(device, options).run(signal, levels);
    EXPECT_FALSE(std::isfinite(levels[0]));
    EXPECT_TRUE(std::isnan(levels[1]));
    for (std::size_t i = 2; i < signal.size(); ++i) EXPECT_NEAR(levels[i], 20 * std::log10(signal[i]), 2e-12);
  }
}

TEST(FusedPlan, TheResultsDoNotDependOnTheThreads) {
  const FusedOptions options = spectrogram_of(1003, 512, 100);
  std::vector<std::vector<float>> results;
  for (const int threads : {1, 5}) {
    const FusedPlan<float, float> plan(Device::open("cpu", {.threads = threads}), options);
    plan.run(test::random_values<float>(plan.input_shape()[0]),
             results.emplace_back(element_count(plan.output_shape())));
  }
  EXPECT_EQ(results[0], results[1]);
}

TEST(FusedPlan, AnEmptyBatchIsNothingToDo) {
  const FusedPlan<std::int16_t, float> plan(Device::open("cpu"), spectrogram_of(0, 16, 4));
  EXPECT_EQ(plan.input_shape(), Shape{0});
  plan.run(std::vector<std::int16_t>(), std::vector<float>());
}

template <class In = float, class Out = C64>
testing::AssertionResult is_refused(std::string_view words, const Before& before, const After& after = {}) {
  return fails_with(ErrorCode::invalid_argument, words, [&] {
    FusedPlan<In, Out>(Device::open("cpu"), {{{3, 8}, {1}, Kind::real}, false, before, after});
  });
}

TEST(FusedPlan, RefusesStepsThatDoNotFit) {
  EXPECT_TRUE(is_refused("the transform has 2 axes", {.shape = {8}}));
  EXPECT_TRUE(is_refused("it is longer", {.shape = {3, 9}}));
  EXPECT_TRUE(is_refused("it is not transformed", {.shape = {2, 8}}));
  EXPECT_TRUE(is_refused("needs before.strides", {.frames = {3, 8}}));
  EXPECT_TRUE(is_refused("cannot hold -1", {.strides = {-1, 1}}));
  EXPECT_TRUE(is_refused("need 16 elements, and the input has 15", {.shape = {15}, .strides = {4, 1}}));
  EXPECT_TRUE(is_refused("cannot be broadcast to (3, 8)", {.factor = std::vector<float>(7)}));
  EXPECT_TRUE(is_refused("before.factor is complex", {.factor = std::vector<C64>(8)}));
  EXPECT_TRUE(is_refused("has 5 elements, so 4 from number 2", {}, {.first = {0, 2}, .shape = {3, 4}}));
  EXPECT_TRUE(is_refused("axis 0 is not transformed", {}, {.shape = {2, 5}}));
  EXPECT_TRUE(is_refused("the power of this real transform is real", {}, {.measure = Measure::power}));
  EXPECT_TRUE((is_refused<C64>("the input is complex", {})));
  EXPECT_TRUE((is_refused<float, std::int16_t>("cannot be int16", {})));
  std::vector<float> both(8);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "overlap", [&] {
    FusedPlan<float, float>(Device::open("cpu"), {{{8}, {}, Kind::dct2}}).run(both, both);
  }));
}

}  // namespace
}  // namespace argand::fft
