#pragma once

#include <complex>

#include "argand/fractal.hpp"

namespace argand::fractal {

/// True if the number is above zero, however little.
bool is_positive(const Decimal& number);

/// To 17 digits, at any size. The divisor is not zero.
Decimal quotient(const Decimal& dividend, const Decimal& divisor);

inline std::complex<double> to_complex(const Point& point) {
  return {point.real().to_double(), point.imag().to_double()};
}

}  // namespace argand::fractal
