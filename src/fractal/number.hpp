#pragma once

#include <complex>

#include "argand/fractal.hpp"

namespace argand::fractal {

/// True if the number is above zero, however little.
bool is_positive(const Decimal& number);

inline std::complex<double> to_complex(const Point& point) {
  return {point.real().to_double(), point.imag().to_double()};
}

}  // namespace argand::fractal
