#include "signal/imaging/picture.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/srgb.hpp"

namespace argand::signal {
namespace {

/// More than a transform's rounding error in f32, and less than half a step of 16 bits.
constexpr double pixel_noise = 4e-6;

/// Taps cancel if their sum is below this share of their magnitudes.
constexpr double cancelling_share = 1e-3;

/// Dividing by a faint alpha must not magnify rounding errors into colours that are out of range.
template <class Real>
Real without_weight(Real colour, Real alpha) {
  if (alpha < pixel_noise) return 0;
  const Real nearest = std::clamp<Real>(colour, 0, alpha);
  return (std::abs(colour - nearest) < pixel_noise ? nearest : colour) / alpha;
}

}  // namespace

template <class Real>
void to_light(std::span<Real> pixels, const PixelFormat& format) {
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += format.channels) {
    for (Real& colour : std::span(pixel, format.colours())) {
      if (format.linear_light) colour = decode_srgb(colour);
      if (format.has_alpha()) colour *= pixel[format.colours()];
    }
  }
}

template <class Real>
void from_light(std::span<Real> pixels, const PixelFormat& format) {
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += format.channels) {
    for (Real& colour : std::span(pixel, format.colours())) {
      if (format.has_alpha()) colour = without_weight(colour, pixel[format.colours()]);
      if (format.linear_light) colour = encode_srgb(colour);
    }
  }
}

template <class Real>
void add_to_colours(std::span<Real> pixels, const PixelFormat& format, Real offset) {
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += format.channels) {
    for (Real& colour : std::span(pixel, format.colours())) colour += offset;
  }
}

template <class Real>
void copy_alpha(std::span<const Real> source, const PixelFormat& format, std::span<Real> target) {
  if (!format.has_alpha()) return;
  for (Index alpha = format.colours(); alpha < std::ssize(target); alpha += format.channels)
    target[alpha] = source[alpha];
}

bool is_grey(std::span<const double> pixels, const PixelFormat& format) {
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += format.channels) {
    for (const double colour : std::span(pixel, format.colours())) {
      if (colour != *pixel) return false;
    }
  }
  return true;
}

void add_alpha_kernel(std::span<const double> taps, Index rows, Index columns, const PixelFormat& format,
                      std::span<double> result) {
  const Index given = std::ssize(taps) / (rows * columns);
  std::vector<double> alpha(rows * columns);
  double sum = 0;
  double magnitude = 0;
  for (Index i = 0; i < std::ssize(taps); ++i) {
    alpha[i / given] += taps[i];
    sum += taps[i];
    magnitude += std::abs(taps[i]);
  }
  const bool cancels = std::abs(sum) <= cancelling_share * magnitude;
  const Index centre = (rows - 1) / 2 * columns + (columns - 1) / 2;
  auto target = result.begin();
  for (Index place = 0; place < rows * columns; ++place) {
    for (Index colour = 0; colour < format.colours(); ++colour)
      *target++ = taps[place * given + colour % given];
    *target++ = cancels ? (place == centre ? 1 : 0) : alpha[place] / sum;
  }
}

#define ARGAND_INSTANTIATE(Real)                                           \
  template void to_light(std::span<Real>, const PixelFormat&);             \
  template void from_light(std::span<Real>, const PixelFormat&);           \
  template void add_to_colours(std::span<Real>, const PixelFormat&, Real); \
  template void copy_alpha(std::span<const Real>, const PixelFormat&, std::span<Real>)
ARGAND_INSTANTIATE(float);
ARGAND_INSTANTIATE(double);
#undef ARGAND_INSTANTIATE

}  // namespace argand::signal
