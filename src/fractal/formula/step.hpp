#pragma once

#include <complex>

#include "argand/fractal.hpp"

namespace argand::fractal {

/// One step of one orbit, for the estimates that come before an engine.
std::complex<double> next_point(Family family, int power, std::complex<double> z, std::complex<double> c);

}  // namespace argand::fractal
