#include "fft/roots.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace argand::fft {
namespace {

template <std::floating_point Part>
std::pair<Part, Part> cosine_and_sine(Part angle) {
  return {std::cos(angle), std::sin(angle)};
}

/// By their series, for an angle up to π/4. The first term that is left out is below 2^-77.
[[maybe_unused]] std::pair<DoubleDouble, DoubleDouble> cosine_and_sine(DoubleDouble angle) {
  const DoubleDouble square = angle * angle;
  DoubleDouble cosine = 1;
  DoubleDouble sine_by_angle = 1;
  for (int power = 20; power > 0; power -= 2) {
    cosine = 1 - cosine * square / (power * (power - 1));
    sine_by_angle = 1 - sine_by_angle * square / (power * (power + 1));
  }
  return {cosine, sine_by_angle * angle};
}

template <class Wide>
Wide root_in(Index k, Index n) {
  using Part = decltype(Wide().real());
  // The angle is `quarters` right angles and rest/n of another, with |rest/n| <= 1/2.
  const Index turn = (k % n + n) % n;
  const Index quarters = (8 * turn + n) / (2 * n);
  const Index rest = 4 * turn - quarters * n;
  const auto [cosine, sine] =
      cosine_and_sine(static_cast<Part>(extended_pi) / 2 * static_cast<Part>(rest) / static_cast<Part>(n));
  switch (quarters % 4) {
    case 0:
      return {cosine, -sine};
    case 1:
      return {-sine, -cosine};
    case 2:
      return {-cosine, sine};
    default:
      return {sine, cosine};
  }
}

}  // namespace

ExtendedComplex extended_root(Index k, Index n) { return root_in<ExtendedComplex>(k, n); }

template <class Real>
Roots<Real>::Roots(Index n)
    : shift_(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(n)) - 1) / 2) {
  const Index step = Index{1} << shift_;
  coarse_.reserve(divide_up(n, step));
  fine_.reserve(step);
  for (Index k = 0; k < n; k += step) coarse_.push_back(root_in<Wide>(k, n));
  for (Index k = 0; k < step; ++k) fine_.push_back(root_in<Wide>(k, n));
}

template class Roots<float>;
template class Roots<double>;

}  // namespace argand::fft
