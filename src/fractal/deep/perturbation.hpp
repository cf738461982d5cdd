// Deep views, as small differences from exact orbits. With z = Z + δ and c = C + δc,
//
//     δ ← f(z, c) − f(Z, C),
//
// which is what the formula f gives over `Perturbed` numbers.
//
// When |z| < |δ|, or the exact orbit ends, a sample is rebased: δ becomes z, and it follows the orbit of 0
// from its start. While δ² is negligible, many steps together are one bilinear map, δ ← A δ + B δc.
//
// Perturbation is K. I. Martin's method; rebasing and bilinear approximation are Zhuoran's. A Julia set's
// samples have δc = 0 and start on a second exact orbit, that of the view's centre, to which they never
// return.
#pragma once

#include "fractal/deep/wide.hpp"

namespace argand::fractal {

/// A stretch of steps as one map.
template <class Number>
struct SkipOf {
  WideOf<Number> a;
  WideOf<Number> b;
  /// The map holds for any δ that is smaller than radius · 2^(256 · radius_exponent).
  Number radius;
  Number radius_exponent;

  [[nodiscard]] WideOf<Number> reach() const { return {radius, 0.0, radius_exponent}; }

  [[nodiscard]] WideOf<Number> apply(const WideOf<Number>& delta, const WideOf<Number>& delta_c) const {
    return a * delta + b * delta_c;
  }
};

using Skip = SkipOf<double>;

/// Every escape radius is far inside the range of one exponent.
template <class Number>
auto has_escaped(const WideOf<Number>& z, const Number& bound) {
  return z.exponent >= 0.0 && z.real * z.real + z.imag * z.imag > bound;
}

/// The gradient of ln |z| over the picture, for a z that has escaped. It has the exponent 0, and is
/// exact as far as floats reach.
template <class Number>
WideOf<Number> gradient_of(const WideOf<Number>& z, const WideOf<Number>& tangent) {
  const Number range = select(tangent.exponent > 0.0, Number(wide_unit), tangent.scale_at(0.0));
  const Number scale = range / (z.real * z.real + z.imag * z.imag);
  return {(z.real * tangent.real + z.imag * tangent.imag) * scale,
          (z.imag * tangent.real - z.real * tangent.imag) * scale, 0.0};
}

}  // namespace argand::fractal
