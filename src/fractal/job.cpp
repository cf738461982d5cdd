#include "fractal/job.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/error.hpp"
#include "fractal/number.hpp"

namespace argand::fractal {
namespace {

constexpr Index max_side = 1'000'000;
constexpr int max_supersample = 16;
constexpr Index max_iterations = std::numeric_limits<std::int32_t>::max();

/// With fewer rounding steps than this between samples, their uneven spacing shows.
constexpr double min_separation = 2;

void check_range(std::string_view name, Index value, Index highest) {
  if (value < 1 || value > highest) {
    fail(ErrorCode::invalid_argument, "the {} must be from 1 to {}, not {}", name, highest, value);
  }
}

/// The radius that shows the whole Julia set. The preimages of a repelling fixed point lie on the set, and
/// they reach its outer tips within a few generations.
double fitting_radius(std::complex<double> constant, std::complex<double> center, double aspect) {
  constexpr int generations = 12;
  constexpr double margin = 1.1;
  std::vector<std::complex<double>> points{0.5 + std::sqrt(0.25 - constant)};
  for (int generation = 0; generation < generations; ++generation) {
    for (std::size_t i = 0, parents = points.size(); i < parents; ++i) {
      points[i] = std::sqrt(points[i] - constant);
      points.push_back(-points[i]);
    }
  }
  double radius = 0;
  for (const std::complex<double> point : points) {
    const std::complex<double> offset = point - center;
    radius = std::max({radius, std::abs(offset.real()) / aspect, std::abs(offset.imag())});
  }
  // Hundredths are short to write, and hide the last bits of the square roots.
  return std::ceil(margin * radius * 100) / 100;
}

/// The distance from the origin to the farthest corner of the view.
double reach_of(const Job& job) {
  const double aspect = static_cast<double>(job.columns) / static_cast<double>(job.rows);
  return std::hypot(std::abs(job.center.real()) + job.radius * aspect,
                    std::abs(job.center.imag()) + job.radius);
}

}  // namespace

Job::Job(const Scene& scene)
    : constant(to_complex(scene.formula.constant())),
      center(to_complex(scene.center)),
      escape_radius(scene.escape_radius),
      iterations(scene.iterations) {
  check_range("width", scene.width, max_side);
  check_range("height", scene.height, max_side);
  check_range("supersampling", scene.supersample, max_supersample);
  check_range("number of iterations", iterations, max_iterations);
  rows = scene.height * scene.supersample;
  columns = scene.width * scene.supersample;

  if (std::isnan(escape_radius) || escape_radius < 2 || escape_radius > max_coordinate) {
    fail(ErrorCode::invalid_argument, "the escape radius must be from 2 to {:g}, not {}", max_coordinate,
         escape_radius);
  }
  if (std::abs(constant) > escape_radius) {  // An orbit could then leave the circle and come back.
    fail(ErrorCode::invalid_argument, "the constant has the size {:g}, which is past the escape radius, {:g}",
         std::abs(constant), escape_radius);
  }
  if (scene.radius && !is_positive(*scene.radius)) {
    fail(ErrorCode::invalid_argument, "the radius must be above zero, not {:g}", scene.radius->to_double());
  }
  radius = scene.radius
               ? scene.radius->to_double()
               : fitting_radius(constant, center, static_cast<double>(columns) / static_cast<double>(rows));
  if (reach_of(*this) > max_coordinate) {
    fail(ErrorCode::invalid_argument, "the view reaches {:g} from the origin, and the limit is {:g}",
         reach_of(*this), max_coordinate);
  }
}

double Job::separation(double epsilon) const {
  // Each step scales the spacing by 2|z|, so it draws samples together whenever the view passes near zero.
  // This follows a disc that holds the view. If it never spreads, the picture is flat and loses nothing.
  constexpr double spread = 0.1;
  constexpr Index max_steps = 100'000;
  double spacing = 2 * radius / static_cast<double>(rows);
  if (spacing == 0) return 0;
  double disc = radius * std::hypot(static_cast<double>(columns) / static_cast<double>(rows), 1);
  std::complex<double> z = center;
  double least = spacing / (std::abs(z) + disc);
  double least_at_start = least;
  for (Index step = 0; step < std::min(iterations, max_steps) && std::abs(z) <= escape_radius; ++step) {
    const double reach = std::abs(z) + disc;
    spacing *= 2 * reach;
    least = std::min(least, spacing / (reach * reach + std::abs(constant)));
    if (step == 0) least_at_start = least;
    disc *= std::abs(z) + reach;
    z = z * z + constant;
    if (disc > spread * std::max(std::abs(z), 1.0)) return least / epsilon;
  }
  return least_at_start / epsilon;
}

void Job::check_resolved(double epsilon, std::string_view device, std::string_view remedy) const {
  if (separation(epsilon) >= min_separation) return;
  fail(ErrorCode::unsupported,
       "{} cannot resolve this view: its {}-bit numbers do not tell neighbouring samples apart; {}", device,
       epsilon < std::numeric_limits<float>::epsilon() ? 64 : 32, remedy);
}

}  // namespace argand::fractal
