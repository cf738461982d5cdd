// The bilinear maps of a reference, for stretches of 8, 16, 32, ... steps. A stretch of length n starts at a
// place 1 + k·n, because the step from the orbit's first point, 0, is never linear.
#pragma once

#include <span>
#include <vector>

#include "base/integer.hpp"
#include "fractal/deep/perturbation.hpp"

namespace argand::fractal {

class Skips {
 public:
  /// Shorter stretches would save little time, and double the memory with each level.
  static constexpr Index shortest = 8;

  Skips() = default;

  /// No stretch goes on from the place `end`. `largest_delta_c` is zero for a Julia set.
  Skips(std::span<const Wide> points, const Wide& c, Index end, const Wide& largest_delta_c);

  [[nodiscard]] static bool may_start_at(Index place) { return (place & (shortest - 1)) == 1; }

  struct Found {
    const Skip* skip = nullptr;
    Index length = 0;
  };

  /// The longest stretch of at most `longest` steps that holds for `delta`, from a place where one may start.
  [[nodiscard]] Found find(Index place, const Wide& delta, Index longest) const {
    Found found;
    const Skip* level = maps_.data();
    Index index = place / shortest;
    for (Index count = leaves_, length = shortest; index < count && length <= longest; length *= 2) {
      if (!is_smaller(delta, level[index].reach())) break;
      found = {&level[index], length};
      if (index % 2 != 0) break;
      level += count;
      count /= 2;
      index /= 2;
    }
    return found;
  }

  /// The maps of each length in turn: `leaves()` of the shortest, and then each time half as many.
  [[nodiscard]] std::span<const Skip> maps() const { return maps_; }
  [[nodiscard]] Index leaves() const { return leaves_; }

 private:
  std::vector<Skip> maps_;
  Index leaves_ = 0;
};

}  // namespace argand::fractal
