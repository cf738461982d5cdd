#include "cli/signal/log_magnitude.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/error.hpp"

namespace argand::cli {
namespace {

using io::Dataset;

/// The share of the bins that are black. The very weakest lie far below the rest, and would wash the picture
/// out.
constexpr double black_share = 0.05;

/// The most decibels between white and black. Below that lies the rounding noise of f32.
constexpr float deepest_range = 120;

template <class Real>
Dataset brightness_in(const Dataset& picture) {
  const Index channels = io::channels_of_picture(picture.shape());
  Dataset grey = Dataset::of<Real>({picture.shape()[0], picture.shape()[1]});
  const Real* pixel = picture.span<Real>().data();
  for (Real& value : grey.span<Real>()) {
    const double luma = channels < 3 ? pixel[0] : 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    value = static_cast<Real>(channels % 2 == 0 ? luma * pixel[channels - 1] : luma);
    pixel += channels;
  }
  return grey;
}

template <class Measure>
Dataset centered(const Dataset& spectrum, const Measure& measure) {
  const Index rows = spectrum.shape()[0];
  const Index columns = spectrum.shape()[1];
  Dataset result(spectrum.shape(), spectrum.number());
  io::with_reals(result, [&]<class Real>(std::span<Real> values) {
    const std::complex<Real>* bin = spectrum.span<std::complex<Real>>().data();
    for (Index row = 0; row < rows; ++row) {
      Real* line = &values[(row + rows / 2) % rows * columns];
      for (Index column = 0; column < columns; ++column)
        line[(column + columns / 2) % columns] = measure(*bin++);
    }
  });
  return result;
}

}  // namespace

Dataset brightness(const Dataset& picture) {
  return picture.number() == io::number_of<float> ? brightness_in<float>(picture)
                                                  : brightness_in<double>(picture);
}

Dataset centered_decibels(const Dataset& spectrum) {
  return centered(spectrum, [](auto bin) { return 20 * std::log10(std::abs(bin)); });
}

Dataset centered_phase(const Dataset& spectrum) {
  return centered(spectrum, [](auto bin) { return std::arg(bin); });
}

Dataset shade(const Dataset& decibels) {
  Dataset picture = decibels.converted<float>(false);
  const std::span<float> values = picture.span<float>();
  if (!std::ranges::all_of(values, [](float value) { return value < INFINITY; })) {
    fail(ErrorCode::unsupported,
         "the spectrum cannot be drawn: the input has NaN, infinite or overlarge values");
  }
  const float white = std::ranges::max(values);
  std::vector<float> ranked(values.begin(), values.end());
  const auto darkest = ranked.begin() + static_cast<Index>(black_share * static_cast<double>(ranked.size()));
  std::nth_element(ranked.begin(), darkest, ranked.end());
  // A flat spectrum keeps a range of one decibel, so that its rounding noise stays invisible.
  const float range = std::isinf(white) ? 1 : std::clamp(white - *darkest, 1.0F, deepest_range);
  for (float& value : values) value = std::isinf(value) ? 0 : std::max(0.0F, 1 - (white - value) / range);
  return picture;
}

}  // namespace argand::cli
