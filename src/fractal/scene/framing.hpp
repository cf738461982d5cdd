// The view that shows a whole set.
#pragma once

#include <complex>

#include "argand/fractal.hpp"

namespace argand::fractal {

Point middle_of(const Formula& formula);

/// The radius that shows the whole set around `center`, in a picture `aspect` times as wide as it is high.
double fitting_radius(const Formula& formula, std::complex<double> center, double aspect);

}  // namespace argand::fractal
