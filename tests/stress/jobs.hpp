// Small pieces of work that check their own results, for tests that repeat them under strain.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "argand/fft.hpp"
#include "argand/fractal.hpp"
#include "support/devices.hpp"

namespace argand::test {

inline auto every_device() {
  return testing::Values("cpu", "gl:compute", "gl:float", "gl:rgba8", "cuda", "vulkan");
}

inline fft::Plan<float> plan_for_rows(const Device& device, std::int64_t rows, std::int64_t length) {
  return {device, {.shape = {rows, length}, .axes = {1}}};
}

/// An impulse at the second place of each row becomes one turn round the circle.
inline bool transforms_rightly(const fft::Plan<float>& plan, float height = 1) {
  const std::int64_t length = plan.shape()[1];
  std::vector<std::complex<float>> values(element_count(plan.shape()));
  for (std::size_t i = 1; i < values.size(); i += length) values[i] = height;
  plan.forward(values, values);
  const double step = -2 * std::numbers::pi / static_cast<double>(length);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto expected = std::polar<double>(height, step * static_cast<double>(i % length));
    if (!(std::abs(std::complex<double>(values[i]) - expected) < 1e-5 * height)) return false;
  }
  return true;
}

inline bool convolves_rightly(const Device& device) {
  const std::vector<float> kernel{1, 0, -2};
  std::vector<float> result(6);
  fft::Convolution<float>(device, View(kernel, {3}), {.shape = {4}})
      .apply(std::vector<float>{1, 2, 4, 8}, result);
  return std::ranges::equal(result, std::vector<float>{1, 2, 2, 4, -8, -16},
                            [](float a, float b) { return std::abs(a - b) < 1e-4F; });
}

/// The orbits of c = 0 and c = 2. The second goes 2, 6, 38, 1446.
inline bool renders_rightly(const Device& device) {
  const fractal::Field field = fractal::render(device, {.formula = fractal::mandelbrot(),
                                                        .center = "1",
                                                        .radius = 1,
                                                        .width = 2,
                                                        .height = 1,
                                                        .supersample = 1});
  return field.counts()[0] == -1 && field.counts()[1] == 4 && fractal::colorize(field).rgb8().size() == 6;
}

}  // namespace argand::test
