#include "fractal/deep/skips.hpp"

namespace argand::fractal {
namespace {

/// The largest |δ / Z| for which a step drops δ². A skip moves a sample by about this share of the view, and
/// each halving of it costs every sample the steps in which δ doubles.
constexpr double tolerance = 0x1p-34;

double length_of(const Wide& number) {
  return std::sqrt(number.real * number.real + number.imag * number.imag);
}

/// The map that follows `first` by a stretch which holds for any δ below `reach`, and which takes the
/// coefficients of `first` to `a` and `b`. It holds while `first` does, and leaves a δ for which the stretch
/// does.
[[gnu::always_inline]] inline Skip extended(const Skip& first, const Wide& reach, const Wide& a,
                                            const Wide& b, const Wide& largest_delta_c) {
  if (first.radius == 0 || !is_smaller(first.b * largest_delta_c, reach)) return {{}, {}, 0, wide_floor};
  const Wide before =
      Wide{reach.real / length_of(first.a), 0, reach.exponent - first.a.exponent}.normalized();
  const Wide both = is_smaller(before, first.reach()) ? before : first.reach();
  return {a, b, both.real, both.exponent};
}

Skip joined(const Skip& first, const Skip& second, const Wide& largest_delta_c) {
  return extended(first, second.reach(), second.a * first.a, second.a * first.b + second.b, largest_delta_c);
}

/// The δ below which the step from `point` is linear. This holds for a formula whose slope is 0 only at z =
/// 0.
Wide reach_at(const Wide& point) {
  return Wide{tolerance * length_of(point), 0, point.exponent}.normalized();
}

/// The shortest stretch from the place `first`. Its coefficients are the tangents for a change of δ and of
/// δc.
Skip leaf_from(Index first, std::span<const Wide> points, const Wide& c, Index end,
               const Wide& largest_delta_c) {
  const Wide one = widen(1);
  Skip map{one, {}, 0, 0};
  for (Index place = first; place < first + Skips::shortest; ++place) {
    const Wide point = place == end ? Wide{} : points[place];
    const Wide a = deep_formula(Dual{point, map.a}, Dual{c, Wide{}}).tangent;
    const Wide b = deep_formula(Dual{point, map.b}, Dual{c, one}).tangent;
    const Wide reach = reach_at(point);
    map =
        place == first ? Skip{a, b, reach.real, reach.exponent} : extended(map, reach, a, b, largest_delta_c);
    if (map.radius == 0) break;
  }
  return map;
}

}  // namespace

Skips::Skips(std::span<const Wide> points, const Wide& c, Index end, const Wide& largest_delta_c)
    : leaves_((std::ssize(points) - 2) / shortest) {
  maps_.reserve(2 * leaves_);
  for (Index leaf = 0; leaf < leaves_; ++leaf) {
    maps_.push_back(leaf_from(1 + leaf * shortest, points, c, end, largest_delta_c));
  }
  for (Index level = 0, count = leaves_; count > 1; level += count, count /= 2) {
    for (Index i = level; i + 1 < level + count; i += 2) {
      maps_.push_back(joined(maps_[i], maps_[i + 1], largest_delta_c));
    }
  }
}

}  // namespace argand::fractal
