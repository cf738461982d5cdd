// Reductions with no engine. Symbolic values that are known fold at once, so the steps run here as plain
// arithmetic, around a complex transform from FFTW.
#include <gtest/gtest.h>

#include "device/limits.hpp"
#include "fft/gpu/algebra/bluestein.hpp"
#include "fft/gpu/algebra/kinds.hpp"
#include "fft/gpu/algebra/real.hpp"
#include "fft/gpu/algebra/right_angle.hpp"
#include "fft/gpu/algebra/scaling.hpp"
#include "support/reference_plan.hpp"

namespace argand::fft::algebra {
namespace {

using test::Exact;

constexpr double bound = 2e-15;

Index number_of(const Integer& known) { return static_cast<Index>(known.term().constant); }
std::complex<double> number_of(const Complex& known) {
  return {known.real.term().constant, known.imag.term().constant};
}

Source source_of(const Values& values) {
  return {std::ssize(values), [values](const Integer& n) {
            const std::complex<double> value = values.at(number_of(n));
            return Complex(value.real(), value.imag());
          }};
}

Values values_of(const Source& source) {
  Values values;
  for (Index n = 0; n < source.length; ++n) values.push_back(number_of(source[n]));
  return values;
}

class Host final : public Context {
 public:
  kernel::Builder& builder() override { return builder_; }
  Complex entry(const Table& table, const Integer& index) override { return source_of(table.fill())[index]; }

  /// Pulls and pushes the way out. The two must agree to the bit, and each element must be pushed once.
  Values run(const Reduction& reduction, const Values& input) {
    const Source results = source_of(complex_transform(reduction, input));
    Source pulled = results;
    for (const Step& step : reduction.way_out) pulled = step.pull(*this, pulled);

    Values pushed(pulled.length);
    std::vector<int> stores(pulled.length);
    const Sink sink = reduction.results(*this, {[&](const Integer& k, const Complex& value, const Getter&) {
      pushed.at(number_of(k)) = number_of(value);
      ++stores.at(number_of(k));
    }});
    for (Index k = 0; k < results.length; ++k) sink.store(k, results[k], results.load);
    EXPECT_EQ(stores, std::vector<int>(pulled.length, 1));
    EXPECT_EQ(pushed, values_of(pulled));
    return pushed;
  }

 private:
  Values complex_transform(const Reduction& reduction, const Values& input) {
    const Values points = values_of(reduction.points(*this, source_of(input)));
    std::vector<Exact> sums = test::reference_sums(test::widen(points), {reduction.length}, {}, false);
    if (!reduction.filter) return {sums.begin(), sums.end()};
    const Values filter = reduction.filter->fill();
    for (Index k = 0; k < reduction.length; ++k) sums[k] *= Exact(filter[k]);
    sums = test::reference_sums(sums, {reduction.length}, {}, true);
    return {sums.begin(), sums.end()};
  }

  kernel::Builder builder_{"nothing"};
};

Values random_line(device::ElementType type, Index length) {
  if (device::is_complex(type)) return test::random_values<std::complex<double>>(length);
  const std::vector<double> reals = test::random_values<double>(length);
  return {reals.begin(), reals.end()};
}

/// With `through_chirps`, the complex transform goes through Bluestein's shortest period.
double error_of(const PlanOptions& options, Direction direction, bool through_chirps) {
  const Problem problem(options, Precision::f64);
  const bool is_inverse = direction == Direction::inverse;
  const Values input = is_inverse ? random_line(problem.spectrum_type(), problem.spectrum_shape[0])
                                  : random_line(problem.signal_type(), problem.shape[0]);
  Reduction reduction = reduction_of(problem, direction, 0);
  if (through_chirps)
    reduction = reduction.through(
        bluestein(reduction.length, reduction.wanted(),
                  std::max<Index>(least_chirp_period(reduction.length, reduction.wanted()), 1)));
  if (is_inverse) reduction = reduction.between({conjugated()}, {conjugated()});
  Values output = Host().run(reduction, input);
  for (std::complex<double>& value : output) value *= static_cast<double>(problem.scale(direction));
  return test::relative_error(output, test::reference_transform(test::widen(input), options, is_inverse));
}

TEST(Algebra, EveryKindIsRightWhetherPulledOrPushed) {
  for (const Kind kind : {Kind::complex, Kind::real, Kind::dct1, Kind::dct2, Kind::dct3, Kind::dct4,
                          Kind::dst1, Kind::dst2, Kind::dst3, Kind::dst4}) {
    for (Index length = kind == Kind::dct1 ? 2 : 1; length <= 12; ++length) {
      SCOPED_TRACE(std::string(name_of(kind)) + " " + std::to_string(length));
      for (const Direction direction : {Direction::forward, Direction::inverse}) {
        EXPECT_LE(error_of({{length}, {}, kind, Norm::ortho}, direction, false), bound);
        EXPECT_LE(error_of({{length}, {}, kind, Norm::backward}, direction, true), bound);
      }
    }
  }
}

TEST(Algebra, TheRightAngleConvolutionDelaysARealLine) {
  constexpr Index half = 4;
  constexpr Index delay = 2;
  const auto spectrum_of_tap = [] {
    std::vector<Exact> tap(half);
    tap[delay] = right_angle_weight(half, delay) / double{half};
    tap = test::reference_sums(tap, {half}, {}, false);
    return Values(tap.begin(), tap.end());
  };
  const Reduction convolution{.way_in = {to_right_angle(half)},
                              .length = half,
                              .way_out = Steps{conjugated()} + from_conjugate_right_angle(half),
                              .filter = Table{"tap", half, spectrum_of_tap}};
  EXPECT_LE(test::relative_error(Host().run(convolution, {1, 2, 3, 4, 5}),
                                 std::vector<Exact>{0, 0, 1, 2, 3, 4, 5, 0}),
            bound);
}

TEST(Algebra, FoldsLinesAsLongAsEs2Counts) {
  constexpr Index length = (Index{1} << 24) - 1;
  const Source places{length, [](const Integer& n) { return Complex(kernel::convert<double>(n), 0); }};
  Host host;
  const Problem problem({{length}, {}, Kind::dct2}, Precision::f32);
  const Source folded = reduction_of(problem, Direction::forward, 0).points(host, places);
  for (const Index n : {Index{0}, Index{1}, length / 2, length / 2 + 1, length - 1})
    EXPECT_EQ(number_of(folded[n]).real(), std::min(2 * n, 2 * length - 1 - 2 * n));
}

TEST(Algebra, ArraysMoveInPairsOnlyIfNoStepBreaksThem) {
  const Step windowed = times("window", RootSeries{8, 8});
  EXPECT_TRUE(real_transform(8).between({scaled()}, {}).loads_pairs());
  EXPECT_FALSE(real_transform(8).between({windowed}, {}).loads_pairs());
  EXPECT_FALSE(real_transform(9).between({scaled()}, {}).loads_pairs());
  EXPECT_TRUE(hermitian_transform(8).between({}, {scaled()}).stores_pairs());
  EXPECT_FALSE(hermitian_transform(8).between({}, {windowed, scaled()}).stores_pairs());
}

}  // namespace
}  // namespace argand::fft::algebra
