// Between two points the curve is the cubic with their values and slopes (Hermite's). A point's slope is that
// of the parabola through it and its neighbours, but at most three times that of either chord, so that a
// corner does not overshoot (Hyman, "Accurate monotonicity preserving cubic interpolation", 1983).
#include <algorithm>
#include <cmath>
#include <vector>

#include "io/axis/interpolation.hpp"

namespace argand::io {
namespace {

class Curve {
 public:
  Curve(std::span<const double> places, std::span<const double> values) : places_(places), values_(values) {}

  /// The integral over a range that starts no earlier than the last one.
  double area(double from, double to) {
    double sum = 0;
    for (;; ++piece_) {
      sum +=
          area_in_piece(std::min(to, places_[piece_ + 1])) - area_in_piece(std::max(from, places_[piece_]));
      if (to <= places_[piece_ + 1] || piece_ + 2 == places_.size()) return sum;
    }
  }

 private:
  [[nodiscard]] double width(std::size_t piece) const { return places_[piece + 1] - places_[piece]; }
  [[nodiscard]] double chord(std::size_t piece) const {
    return (values_[piece + 1] - values_[piece]) / width(piece);
  }

  [[nodiscard]] double slope(std::size_t point) const {
    if (point == 0) return chord(0);
    if (point + 1 == places_.size()) return chord(point - 1);
    const double before = chord(point - 1);
    const double after = chord(point);
    const double limit = 3 * std::max(std::min(std::abs(before), std::abs(after)), steady_bend(point));
    return std::clamp(std::lerp(before, after, width(point - 1) / (width(point - 1) + width(point))), -limit,
                      limit);
  }

  /// The least change of slope at a point and its neighbours, if all three bend one way, as over a round top.
  [[nodiscard]] double steady_bend(std::size_t point) const {
    if (point < 2 || point + 2 >= places_.size()) return 0;
    const auto bend = [&](std::size_t at) { return chord(at) - chord(at - 1); };
    const auto [least, most] = std::minmax({bend(point - 1), bend(point), bend(point + 1)});
    return least > 0 ? least : most < 0 ? -most : 0;
  }

  /// From the start of the piece.
  [[nodiscard]] double area_in_piece(double to) const {
    const double length = to - places_[piece_];
    const double share = length / width(piece_);
    const double first = slope(piece_);
    const double last = slope(piece_ + 1);
    const double square = 3 * chord(piece_) - 2 * first - last;
    const double cube = first + last - 2 * chord(piece_);
    return length * (values_[piece_] + length * (first / 2 + share * (square / 3 + share * cube / 4)));
  }

  std::span<const double> places_;
  std::span<const double> values_;
  std::size_t piece_ = 0;
};

}  // namespace

void follow_curve(std::span<const double> places, std::span<const double> values, std::span<double> even) {
  Curve curve(places, values);
  for (std::size_t k = 0; k < even.size(); ++k) {
    const double from = std::max(static_cast<double>(k) - 0.5, places.front());
    const double to = std::min(static_cast<double>(k) + 0.5, places.back());
    even[k] = curve.area(from, to) / (to - from);
  }
  // A mean over one step lacks a twenty-fourth of the curve's second difference.
  double before = even[0];
  for (std::size_t k = 1; k + 1 < even.size(); ++k) {
    const double here = even[k];
    even[k] -= (before - 2 * here + even[k + 1]) / 24;
    before = here;
  }
}

}  // namespace argand::io
