#include "fractal/deep/skips.hpp"

namespace argand::fractal {
namespace {

/// The largest |δ / Z| for which a step drops δ². A skip moves a sample by about this share of the view, and
/// each halving of it costs every sample the steps in which δ doubles.
constexpr double tolerance = 0x1p-34;

double length_of(const Wide& number) {
  return std::sqrt(number.real * number.real + number.imag * number.imag);
}

Skip with_reach(const Wide& a, const Wide& b, const Wide& reach) {
  return {a, b, reach.real, reach.exponent};
}

Skip single_step(const Wide& point) {
  return with_reach(point + point, widen(1),
                    Wide{tolerance * length_of(point), 0, point.exponent}.normalized());
}

/// `first` and then `second`. It holds while `first` does, and leaves a δ for which `second` does.
Skip joined(const Skip& first, const Skip& second, const Wide& largest_delta_c) {
  if (first.radius == 0 || !is_smaller(first.b * largest_delta_c, second.reach()))
    return with_reach({}, {}, {});
  const Wide before =
      Wide{second.radius / length_of(first.a), 0, second.radius_exponent - first.a.exponent}.normalized();
  return with_reach(second.a * first.a, second.a * first.b + second.b,
                    is_smaller(before, first.reach()) ? before : first.reach());
}

}  // namespace

Skips::Skips(std::span<const Wide> points, Index end, const Wide& largest_delta_c)
    : leaves_((std::ssize(points) - 2) / shortest) {
  maps_.reserve(2 * leaves_);
  const auto step_at = [&](Index place) { return single_step(place == end ? Wide{} : points[place]); };
  for (Index leaf = 0; leaf < leaves_; ++leaf) {
    const Index first = 1 + leaf * shortest;
    Skip map = step_at(first);
    for (Index i = 1; i < shortest; ++i) map = joined(map, step_at(first + i), largest_delta_c);
    maps_.push_back(map);
  }
  for (Index level = 0, count = leaves_; count > 1; level += count, count /= 2) {
    for (Index i = level; i + 1 < level + count; i += 2) {
      maps_.push_back(joined(maps_[i], maps_[i + 1], largest_delta_c));
    }
  }
}

}  // namespace argand::fractal
