// An input to judge a transform by, and how far its result lies from that of a higher precision.
#pragma once

#include <span>

namespace argand::verify {

/// Uniform in [-1, 1], and always the same. `Real` is `float` or `double`.
template <class Real>
void fill_with_noise(std::span<Real> values);

/// Both are NaN if a value is.
struct Errors {
  /// ‖found − expected‖ / ‖expected‖.
  double relative = 0;
  double largest = 0;
};

/// Of floats against doubles, or of doubles against long doubles. Complex numbers come as pairs of parts.
template <class Real, class Wide>
Errors errors_of(std::span<const Real> found, std::span<const Wide> expected, bool is_complex);

}  // namespace argand::verify
