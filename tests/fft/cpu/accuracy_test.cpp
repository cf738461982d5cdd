// The error beside FFTW's in the same precision, on the same numbers.
#include <gtest/gtest.h>

#include <span>

#include "support/reference_fft.hpp"

namespace argand::fft {
namespace {

void run_fftw(std::vector<std::complex<float>>& lines, int length) {
  auto* data = reinterpret_cast<fftwf_complex*>(lines.data());
  fftwf_plan plan = fftwf_plan_many_dft(1, &length, static_cast<int>(lines.size()) / length, data, nullptr, 1,
                                        length, data, nullptr, 1, length, FFTW_FORWARD, FFTW_ESTIMATE);
  fftwf_execute(plan);
  fftwf_destroy_plan(plan);
}

void run_fftw(std::vector<std::complex<double>>& lines, int length) {
  auto* data = reinterpret_cast<fftw_complex*>(lines.data());
  fftw_plan plan = fftw_plan_many_dft(1, &length, static_cast<int>(lines.size()) / length, data, nullptr, 1,
                                      length, data, nullptr, 1, length, FFTW_FORWARD, FFTW_ESTIMATE);
  fftw_execute(plan);
  fftw_destroy_plan(plan);
}

template <class Real>
void compare_with_fftw() {
  const Device cpu = Device::open("cpu");
  double logarithms = 0;
  std::pair<double, int> worst;
  constexpr int shortest = 5;  // Below this, sums of the test's numbers are exact.
  constexpr int longest = 1024;
  for (int length = shortest; length <= longest; ++length) {
    const int count = 1 + 2000 / length;  // Enough numbers that the error is not a matter of luck.
    auto ours = test::random_values<std::complex<Real>>(std::int64_t{count} * length);
    auto theirs = ours;
    const auto expected = test::reference_sums(test::widen(ours), {count, length}, {1}, false);
    const Plan<Real> plan(cpu, {.shape = {length}});
    for (int line = 0; line < count; ++line) {
      const std::span values = std::span(ours).subspan(std::size_t{1} * line * length, length);
      plan.forward(values, values);
    }
    run_fftw(theirs, length);
    const double ratio = test::relative_error(ours, expected) / test::relative_error(theirs, expected);
    EXPECT_LT(ratio, 2) << plan.describe();
    logarithms += std::log(ratio);
    worst = std::max(worst, {ratio, length});
  }
  const double mean = std::exp(logarithms / (longest - shortest + 1));
  EXPECT_LT(mean, 1.25);
  std::printf("error over FFTW's: geometric mean %.2f, highest %.2f at %d\n", mean, worst.first,
              worst.second);
}

TEST(CpuAccuracy, MatchesFftwInSinglePrecision) { compare_with_fftw<float>(); }
TEST(CpuAccuracy, MatchesFftwInDoublePrecision) { compare_with_fftw<double>(); }

}  // namespace
}  // namespace argand::fft
