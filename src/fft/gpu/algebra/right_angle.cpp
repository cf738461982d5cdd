// A convolution of 2M real points as one of M complex points,
//
//     z[n] = (x[n] - i·x[n + M]) · e^(-πi·n/2M).
//
// That turns a product of real polynomials modulo t^2M + 1 into a circular convolution (the right-angle
// convolution of Crandall and Fagin, 1994). What wraps round is negated, so it serves only where no wanted
// result wraps. Unlike the real transform, it needs no partners between the two transforms.
#include "fft/gpu/algebra/right_angle.hpp"

#include "fft/gpu/algebra/steps.hpp"
#include "fft/roots.hpp"

namespace argand::fft::algebra {

Step to_right_angle(Index half) {
  return gathered("right angle", half, Numbers::complex,
                  [=](Context& context, const Source& x, const Integer& n) {
                    const Complex pair{x.padded(n).real, x.padded(n + half).real};
                    return conjugate(pair) * context.root({4 * half, half}, n);
                  });
}

Steps from_conjugate_right_angle(Index half) {
  return {times("right angle", RootSeries{4 * half, half}),
          unpacked(
              2 * half, std::identity(), [=](const Integer& k) { return k + half; },
              [=](const Integer& n) {
                return Part{n % half, n < half};
              })};
}

std::complex<double> right_angle_weight(Index half, Index delay) { return unit_root(delay, 4 * half); }

}  // namespace argand::fft::algebra
