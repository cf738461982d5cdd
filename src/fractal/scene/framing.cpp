#include "fractal/scene/framing.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "fractal/formula/formulas.hpp"
#include "fractal/scene/number.hpp"

namespace argand::fractal {
namespace {

using Points = std::vector<std::complex<double>>;

/// The preimages of a repelling fixed point lie on the Julia set of z² + c, and they reach its outer tips
/// within a few generations.
Points quadratic_julia_outline(std::complex<double> constant) {
  constexpr int generations = 12;
  Points points{0.5 + std::sqrt(0.25 - constant)};
  for (int generation = 0; generation < generations; ++generation) {
    for (std::size_t i = 0, parents = points.size(); i < parents; ++i) {
      points[i] = std::sqrt(points[i] - constant);
      points.push_back(-points[i]);
    }
  }
  return points;
}

/// The points of a coarse grid that stay near the origin for a few steps, which surround the set closely.
Points lingering_points(const Formula& formula) {
  constexpr int half_side = 48;
  const int steps = formula.power == 2 ? 6 : 4;
  const std::complex<double> constant = to_complex(formula.constant.value_or(Point()));
  const double reach = std::max(2.0, 1 + std::sqrt(std::abs(constant)));
  const auto lingers = [&](std::complex<double> point) {
    std::complex<double> z = point;
    for (int step = 0; step < steps && std::norm(z) <= reach * reach; ++step) {
      z = next_point(formula.family, formula.power, z, formula.constant ? constant : point);
    }
    return std::norm(z) <= reach * reach;
  };
  Points points;
  for (int y = -half_side; y <= half_side; ++y) {
    for (int x = -half_side; x <= half_side; ++x) {
      const std::complex<double> point(reach * x / half_side, reach * y / half_side);
      if (lingers(point)) points.push_back(point);
    }
  }
  // A set of fine dust can slip through the grid.
  return points.size() < half_side ? Points{{-reach, -reach}, {reach, reach}} : points;
}

/// Hundredths are short to write, and hide the last bits of the arithmetic.
double in_hundredths(double value) { return std::round(value * 100) / 100 + 0.0; }

}  // namespace

Point middle_of(const Formula& formula) {
  if (formula.constant) return {};
  const Points points = lingering_points(formula);
  const auto middle = [&](auto part) {
    const auto [low, high] = std::ranges::minmax(points, {}, part);
    return in_hundredths((part(low) + part(high)) / 2);
  };
  return {middle([](std::complex<double> z) { return z.real(); }),
          middle([](std::complex<double> z) { return z.imag(); })};
}

double fitting_radius(const Formula& formula, std::complex<double> center, double aspect) {
  constexpr double margin = 1.1;
  const bool is_quadratic_julia =
      formula.constant && formula.power == 2 && formula.family == Family::standard;
  double radius = 0;
  for (const std::complex<double> point : is_quadratic_julia
                                              ? quadratic_julia_outline(to_complex(*formula.constant))
                                              : lingering_points(formula)) {
    const std::complex<double> offset = point - center;
    radius = std::max({radius, std::abs(offset.real()) / aspect, std::abs(offset.imag())});
  }
  return in_hundredths(margin * radius + 0.005);
}

}  // namespace argand::fractal
