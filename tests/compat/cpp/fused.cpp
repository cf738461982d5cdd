// Version 1.1: fused steps, narrow numbers, and a convolution's kernel as an array.
#include <argand/fused.hpp>
#include <argand/numbers.hpp>
#include <vector>

#include "check.hpp"

int main() {
  using namespace argand;
  const Device cpu = Device::open("cpu");
  const std::vector<double> window{1, 2, 3, 4};
  const fft::Before before{.shape = {6}, .strides = {2, 1}, .frames = {2, 4}, .factor = window};
  const fft::After after{.shift = true,
                         .first = {0, 4},
                         .shape = {2, 1},
                         .factor = fft::Factor(View(window.data(), {2, 1})),
                         .measure = fft::Measure::magnitude};
  const fft::FusedOptions options{
      .transform = {.shape = {2, 8}, .axes = {1}}, .inverse = false, .before = before, .after = after};
  const fft::FusedPlan<std::int16_t, Float16> plan(cpu, options);
  check(plan.input_shape() == Shape{6} && plan.output_shape() == Shape{2, 1}, "the shapes");
  check(plan.scratch_bytes() == 0 && !plan.describe().empty(), "the facts");
  Array<Float16> sums(cpu, plan.output_shape());
  plan.run(std::vector<std::int16_t>(6, 1), sums);
  check(static_cast<float>(download(sums)[1]) == 20 && Float16(1).bits == 0x3c00, "the steps");

  std::vector<ComplexOf<BFloat16>> spectrum(1);
  fft::FusedPlan<ComplexOf<std::uint8_t>, ComplexOf<BFloat16>>(cpu, {.transform = {.shape = {1}}})
      .run(std::vector<ComplexOf<std::uint8_t>>{{.real = 3, .imag = 4}}, spectrum);
  check(spectrum[0].imag.bits == BFloat16(4).bits, "narrow pairs");
  for (const auto measure : {fft::Measure::value, fft::Measure::power, fft::Measure::decibels})
    fft::FusedPlan<float, double>(
        cpu, {.transform = {.shape = {2}, .kind = fft::Kind::dct2}, .after = {.measure = measure}});

  fft::Convolution<double> convolution(cpu, upload(cpu, View(window, {4})),
                                       {.shape = {4}, .mode = fft::Mode::valid});
  convolution.set_kernel(std::vector<double>(4, 2));
  std::vector<double> result(1);
  convolution.apply(window, result);
  check(near(result[0], 20) && convolution.scratch_bytes() == 0, "another kernel");
}
