#include "signal/imaging/log_magnitude.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "argand/signal.hpp"
#include "base/error.hpp"

namespace argand::signal {
namespace {

/// The share of the bins that are black. The very weakest lie far below the rest, and would wash the picture
/// out.
constexpr double black_share = 0.05;

/// The most decibels between white and black. Below that lies the rounding noise of f32.
constexpr float deepest_range = 120;

template <class Real, class Measure>
void measure_centered(const std::complex<Real>* bin, Index columns, std::span<Real> result,
                      const Measure& measure) {
  const Index rows = std::ssize(result) / columns;
  for (Index row = 0; row < rows; ++row) {
    Real* line = &result[(row + rows / 2) % rows * columns];
    for (Index column = 0; column < columns; ++column)
      line[(column + columns / 2) % columns] = measure(*bin++);
  }
}

}  // namespace

template <class Real>
void brightness(std::span<const Real> pixels, Index channels, std::span<Real> result) {
  const Real* pixel = pixels.data();
  for (Real& value : result) {
    const double luma = channels < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    value = static_cast<Real>(channels % 2 == 0 ? luma * pixel[channels - 1] : luma);
    pixel += channels;
  }
}

template <class Real>
void fade_edges(const std::string& window_name, std::span<std::complex<Real>> plane, Index columns) {
  const std::vector<double> weights = window(window_name, columns);
  std::complex<Real>* value = plane.data();
  for (const double down : window(window_name, std::ssize(plane) / columns)) {
    for (const double across : weights) *value++ *= static_cast<Real>(down * across);
  }
}

template <class Real>
void centered_decibels(std::span<const std::complex<Real>> spectrum, Index columns, std::span<Real> result) {
  measure_centered(spectrum.data(), columns, result, [](auto bin) { return 20 * std::log10(std::abs(bin)); });
}

template <class Real>
void centered_phase(std::span<const std::complex<Real>> spectrum, Index columns, std::span<Real> result) {
  measure_centered(spectrum.data(), columns, result, [](auto bin) { return std::arg(bin); });
}

void shade_decibels(std::span<float> values) {
  float white = -INFINITY;
  for (const float value : values) {
    if (!(value < INFINITY))
      fail(ErrorCode::unsupported,
           "the spectrum cannot be drawn: the input has NaN, infinite or overlarge values");
    white = std::max(white, value);
  }
  std::vector<float> ranked(values.begin(), values.end());
  const auto darkest = ranked.begin() + static_cast<Index>(black_share * static_cast<double>(ranked.size()));
  std::nth_element(ranked.begin(), darkest, ranked.end());
  // A flat spectrum keeps a range of one decibel, so that its rounding noise stays invisible.
  const float range = std::isinf(white) ? 1 : std::clamp(white - *darkest, 1.0F, deepest_range);
  for (float& value : values) value = std::isinf(value) ? 0 : std::max(0.0F, 1 - (white - value) / range);
}

void shade_phase(std::span<float> values) {
  for (float& value : values) value = 0.5F + value / (2 * std::numbers::pi_v<float>);
}

#define ARGAND_INSTANTIATE(Real)                                                                \
  template void brightness(std::span<const Real>, Index, std::span<Real>);                      \
  template void fade_edges(const std::string&, std::span<std::complex<Real>>, Index);           \
  template void centered_decibels(std::span<const std::complex<Real>>, Index, std::span<Real>); \
  template void centered_phase(std::span<const std::complex<Real>>, Index, std::span<Real>)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
