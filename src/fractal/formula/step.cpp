#include "fractal/formula/step.hpp"

#include <bit>

namespace argand::fractal {
namespace {

double mul_add(double a, double b, double c) { return a * b + c; }
double neg_mul_add(double a, double b, double c) { return c - a * b; }
double negated_if_negative(double a, double sign) { return sign < 0 ? -a : a; }

#include "fractal/formula/formula-inl.hpp"

}  // namespace

std::complex<double> next_point(Family family, int power, std::complex<double> z, std::complex<double> c) {
  const Power<double> rule{0, static_cast<double>(power), static_cast<unsigned>(power), family};
  Orbit<double, 0> orbit{{{z.real(), z.imag()}}};
  rule.step(orbit, {c.real(), c.imag()});
  return {orbit.parts[0].real, orbit.parts[0].imag};
}

}  // namespace argand::fractal
