// Row-major arrays of several axes, with caches so small that short ones take every kind of schedule.
#include <gtest/gtest.h>

#include "fft/cpu/engine.hpp"
#include "fft/cpu/instruction_sets.hpp"
#include "support/reference_plan.hpp"

namespace argand::fft::cpu {
namespace {

template <class Real>
class Schedules : public testing::Test {
 protected:
  using Complex = std::complex<Real>;

  Schedules() {
    small_caches_.profile.caches = {2 << 10, 16 << 10, 64 << 10, 256 << 10, 128};
    small_caches_.profile.trips = {};
  }

  /// Returns the descriptions of the plans.
  std::string check(const PlanOptions& options) {
    const Problem problem(options, precision_of<Real>);
    std::vector<std::unique_ptr<Engine>> engines;
    std::string descriptions;
    for (const Device& device : test::cpu_with_each_instruction_set()) {
      engines.push_back(make_engine(problem, *device::CpuBackend::of(device), small_caches_));
      descriptions += engines.back()->describe();
    }
    const auto both = [&]<class Signal, class Spectrum>(Signal, Spectrum) {
      check_direction<Signal, Spectrum>(engines, options, Direction::forward, problem.shape);
      check_direction<Spectrum, Signal>(engines, options, Direction::inverse, problem.spectrum_shape);
    };
    if (options.kind == Kind::complex) both(Complex{}, Complex{});
    if (options.kind == Kind::real) both(Real{}, Complex{});
    if (options.kind == Kind::dct2) both(Real{}, Real{});
    return descriptions;
  }

 private:
  template <class In, class Out>
  static void check_direction(const std::vector<std::unique_ptr<Engine>>& engines, const PlanOptions& options,
                              Direction direction, const Shape& input_shape) {
    const std::vector<In> values = test::random_values<In>(element_count(input_shape));
    const auto expected =
        test::reference_transform(test::widen(values), options, direction == Direction::inverse);
    constexpr double tolerance = 5 * std::numeric_limits<Real>::epsilon();
    for (const auto& engine : engines) {
      std::vector<In> input = values;
      std::vector<Out> output(expected.size());
      engine->run_row_major(direction, input.data(), output.data());
      ASSERT_LT(test::relative_error(output, expected), tolerance) << engine->describe();
      ASSERT_TRUE(input == values) << engine->describe();
      if (options.kind == Kind::real) continue;
      engine->run_row_major(direction, input.data(), input.data());
      ASSERT_LT(test::relative_error(input, expected), tolerance) << "in place: " << engine->describe();
    }
  }

  ChosenProfile small_caches_ = shipped_profile({});
};
using BothPrecisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Schedules, BothPrecisions, );

TYPED_TEST(Schedules, PlacedRowsAreRightWithAnyNumberOfStagesAndRaggedWidths) {
  for (const Shape& shape : {Shape{32, 256}, Shape{34, 270}, Shape{19, 300}, Shape{250, 262}, Shape{323, 257},
                             Shape{20, 18, 30}, Shape{18, 24, 258}, Shape{720, 256}}) {
    for (const Kind kind : {Kind::complex, Kind::real})
      EXPECT_NE(this->check({.shape = shape, .kind = kind}).find("in place"), std::string::npos) << shape[0];
  }
}

TYPED_TEST(Schedules, BlocksAreRightWithAShortLastOne) {
  for (const Shape& shape :
       {Shape{37, 4, 4}, Shape{11, 16, 16}, Shape{101, 3, 6}, Shape{7, 24, 20}, Shape{3, 40, 300}}) {
    for (const Kind kind : {Kind::complex, Kind::real, Kind::dct2}) {
      const PlanOptions options{.shape = shape, .axes = {1, 2}, .kind = kind, .norm = Norm::ortho};
      EXPECT_NE(this->check(options).find("blocks"), std::string::npos) << shape[0];
    }
  }
}

TYPED_TEST(Schedules, AnyAxesInAnyOrderAreRight) {
  std::mt19937 generator(7);
  for (int trial = 0; trial < 120 && !this->HasFailure(); ++trial) {
    const int rank = 2 + trial % 3;
    PlanOptions options{.kind =
                            std::array{Kind::complex, Kind::real, Kind::real, Kind::dct2}[generator() % 4]};
    std::vector<Index> axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    std::shuffle(axes.begin(), axes.end(), generator);
    options.axes = Axes(std::span(axes).first(2 + generator() % (rank - 1)));
    for (int axis = 0; axis < rank; ++axis)
      options.shape.push_back(1 + static_cast<Index>(generator() % std::array{200, 40, 20}[rank - 2]));
    this->check(options);
  }
}

}  // namespace
}  // namespace argand::fft::cpu
