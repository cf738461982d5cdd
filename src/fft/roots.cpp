#include "fft/roots.hpp"

#include <bit>
#include <cmath>
#include <numbers>

namespace argand::fft {
namespace {

template <class Wide>
std::complex<Wide> root_in(Index k, Index n) {
  // The angle is `quarters` right angles and rest/n of another, with |rest/n| <= 1/2.
  const Index turn = (k % n + n) % n;
  const Index quarters = (8 * turn + n) / (2 * n);
  const Index rest = 4 * turn - quarters * n;
  const Wide angle = std::numbers::pi_v<Wide> / 2 * static_cast<Wide>(rest) / static_cast<Wide>(n);
  const Wide cosine = std::cos(angle);
  const Wide sine = std::sin(angle);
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

std::complex<long double> unit_root(Index k, Index n) { return root_in<long double>(k, n); }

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
