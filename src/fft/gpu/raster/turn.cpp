// Three reflections, done exactly in integers, bring the angle into the first octant, where the Taylor series
// of the sine and the cosine need five terms each.
#include "fft/gpu/raster/turn.hpp"

#include <numbers>

namespace argand::fft::raster {
namespace {

using kernel::Double;

/// The coefficient of u^power in the series of cos(πu/2) or sin(πu/2).
constexpr double coefficient(int power) {
  double value = power % 4 < 2 ? 1 : -1;
  for (int i = 1; i <= power; ++i) value *= std::numbers::pi / 2 / i;
  return value;
}

/// Four terms from `first` on, in steps of two, divided by u^(first - 2).
Double four_terms(int first, const Double& u_squared) {
  Double sum = 0;
  for (int power = first + 6; power >= first; power -= 2) sum = (sum + coefficient(power)) * u_squared;
  return sum;
}

}  // namespace

algebra::Complex turn(const kernel::Integer& n, Index order) {
  kernel::Integer part = n;
  const auto reflect = [&](Index scale) {
    part = part * scale;
    const kernel::Boolean is_past_half = part > order / 2;
    part = min(part, order - part);
    return is_past_half;
  };
  const kernel::Boolean is_past_half = reflect(1);
  const kernel::Boolean is_past_quarter = reflect(2);
  const kernel::Boolean is_past_eighth = reflect(2);

  const Double u = kernel::convert<double>(part) * (1 / static_cast<double>(order));
  const Double u_squared = u * u;
  // Each leading term is added last and exactly, so that rounding falls on the smaller ones.
  const Double sine = u + u * (coefficient(1) - 1 + four_terms(3, u_squared));
  const Double cosine = 1 + u_squared * (coefficient(2) + four_terms(4, u_squared));

  const Double real = select(is_past_eighth, sine, cosine);
  const Double imag = select(is_past_eighth, cosine, sine);
  return {select(is_past_quarter, -real, real), select(is_past_half, imag, -imag)};
}

}  // namespace argand::fft::raster
