// A filter adds light, so a picture's colours are weighted by their alpha first, and may be freed of their
// gamma. Pixels are floats or doubles from 0 to 1; of 2 or 4 channels the last is alpha.
#pragma once

#include <span>

#include "base/integer.hpp"

namespace argand::signal {

struct PixelFormat {
  [[nodiscard]] bool has_alpha() const { return channels == 2 || channels == 4; }
  [[nodiscard]] Index colours() const { return has_alpha() ? channels - 1 : channels; }

  Index channels = 1;
  /// Whether the samples follow the sRGB curve, and are to be filtered as the light that they stand for.
  bool linear_light = false;
};

template <class Real>
void to_light(std::span<Real> pixels, const PixelFormat& format);

/// The way back. A transparent pixel becomes black.
template <class Real>
void from_light(std::span<Real> pixels, const PixelFormat& format);

/// Adds to every sample but alpha.
template <class Real>
void add_to_colours(std::span<Real> pixels, const PixelFormat& format, Real offset);

/// Gives each pixel of `target` the alpha that it has in `source`.
template <class Real>
void copy_alpha(std::span<const Real> source, const PixelFormat& format, std::span<Real> target);

/// Whether the colours of each pixel are all alike.
bool is_grey(std::span<const double> pixels, const PixelFormat& format);

/// A kernel of (rows, columns, channels), given one with a channel for each colour or one for all. Alpha gets
/// their mean, scaled to a sum of 1 so that an opaque picture stays opaque. Where the taps cancel, as in an
/// edge detector, alpha stays as it is.
void add_alpha_kernel(std::span<const double> taps, Index rows, Index columns, const PixelFormat& format,
                      std::span<double> result);

}  // namespace argand::signal
