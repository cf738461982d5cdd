#include "fractal/scene/job.hpp"

#include <limits>

#include "base/error.hpp"
#include "fractal/deep/big.hpp"
#include "fractal/scene/framing.hpp"
#include "fractal/scene/number.hpp"

namespace argand::fractal {
namespace {

constexpr Index max_side = 1'000'000;
constexpr int max_power = 32;
constexpr Index max_iterations = std::numeric_limits<std::int32_t>::max();
/// No coordinate or escape radius is larger, so that its fourth power, the first |z|² to escape, fits in f32.
constexpr double max_coordinate = 1e9;
/// For higher powers that |z|² must fit in f64, with room for derivatives.
constexpr double max_norm_bits = 900;
/// The centre of a deeper view could not be written within the digits of a `Decimal`.
constexpr std::string_view min_radius = "1e-100000";

void check_range(std::string_view name, Index value, Index lowest, Index highest) {
  if (value < lowest || value > highest) {
    fail(ErrorCode::invalid_argument, "the {} must be from {} to {}, not {}", name, lowest, highest, value);
  }
}

double largest_coordinate(int power) {
  return std::min(max_coordinate, std::floor(std::exp2(max_norm_bits / 2 / power)));
}

void check_escape_radius(const Scene& scene) {
  const double radius = scene.escape_radius;
  const double largest = largest_coordinate(scene.formula.power);
  if (std::isnan(radius) || radius < 2 || radius > largest) {
    fail(ErrorCode::invalid_argument, "the escape radius must be from 2 to {:g}, not {}", largest, radius);
  }
  const double constant = std::abs(to_complex(scene.formula.constant.value_or(Point())));
  if (constant > radius) {  // An orbit could then leave the circle and come back.
    fail(ErrorCode::invalid_argument, "the constant has the size {:g}, which is past the escape radius, {:g}",
         constant, radius);
  }
}

void check_radius(const Decimal& radius) {
  if (!is_positive(radius)) {
    fail(ErrorCode::invalid_argument, "the radius must be above zero, not {:g}", radius.to_double());
  }
  if (log2_of(radius) < log2_of(min_radius)) {
    fail(ErrorCode::invalid_argument, "the radius must be at least {}", min_radius);
  }
}

void check_reach(double reach, int power) {
  if (reach <= largest_coordinate(power)) return;
  fail(ErrorCode::invalid_argument, "the view reaches {:g} from the origin, and the limit is {:g}", reach,
       largest_coordinate(power));
}

}  // namespace

Scene framed(const Scene& scene) {
  check_range("width", scene.width, 1, max_side);
  check_range("height", scene.height, 1, max_side);
  check_range("supersampling", scene.supersample, 1, max_supersample);
  check_range("number of iterations", scene.iterations.value_or(1), 1, max_iterations);
  check_range("power", scene.formula.power, 2, max_power);
  check_range("family", static_cast<Index>(scene.formula.family), 0, std::ssize(detail::family_names) - 1);
  check_escape_radius(scene);

  Scene result = scene;
  if (!scene.center) result.center = middle_of(scene.formula);
  const std::complex<double> center = to_complex(*result.center);
  check_reach(std::abs(center), scene.formula.power);
  const double aspect = static_cast<double>(scene.width) / static_cast<double>(scene.height);
  if (!scene.radius) result.radius = fitting_radius(scene.formula, center, aspect);
  check_radius(*result.radius);
  const double radius = result.radius->to_double();
  check_reach(std::hypot(std::abs(center.real()) + radius * aspect, std::abs(center.imag()) + radius),
              scene.formula.power);
  return result;
}

Job::Job(const Scene& scene, Content wanted)
    : is_julia(scene.formula.constant.has_value()),
      family(scene.formula.family),
      flip(scene.flip),
      power(scene.formula.power),
      content(wanted),
      constant(to_complex(scene.formula.constant.value_or(Point()))),
      center(to_complex(*scene.center)),
      radius(scene.radius->to_double()),
      escape_radius(scene.escape_radius),
      rows(scene.height * scene.supersample),
      columns(scene.width * scene.supersample),
      iterations(*scene.iterations) {
  spacing = widen(Big(*scene.radius, 64) * 2 / static_cast<double>(rows), 0);
}

double Job::norm_bits() const {
  const double reach = std::abs(center) + radius * diagonal();
  return 2 * std::max(power * std::log2(escape_radius), (is_julia ? power : 1) * std::log2(reach));
}

}  // namespace argand::fractal
