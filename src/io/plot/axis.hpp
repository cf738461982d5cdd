// What both kinds of plot have around their data.
#pragma once

#include <string>
#include <vector>

#include "io/plot/canvas.hpp"

namespace argand::io {

inline constexpr int plot_width = 1200;
inline constexpr int plot_height = 680;

struct Tick {
  double value;
  std::string text;
};

struct Axis {
  enum class Side { bottom, left, right };

  /// Where a value lies, from 0 at the lowest to 1 at the highest, and back.
  [[nodiscard]] double share_of(double value) const;
  [[nodiscard]] double value_at(double share) const;

  /// Ticks with their numbers and the label, outside the box; with `grid`, also lines across it.
  void draw(Canvas& canvas, const Box& box, Side side, bool grid = false) const;

  std::string label;
  /// The lowest is below the highest.
  double lowest = 0;
  double highest = 1;
  bool logarithmic = false;
  /// By default they lie at round numbers.
  std::vector<Tick> ticks{};
};

struct Titles {
  void draw(Canvas& canvas, const Box& box) const;

  std::string title;
  std::string subtitle;
};

}  // namespace argand::io
