// The even steps on which an uneven series is interpolated.
#pragma once

#include "io/axis/interpolation.hpp"
#include "io/axis/spacing.hpp"

namespace argand::io {

struct EvenGrid {
  double step;
  Index frames;
  /// Of the uneven frames, in those steps.
  std::vector<double> places{};
  Interpolation interpolate;
  /// What is wrong with the steps, and what is done about it. Empty if they are even after all.
  std::string remark{};
};

/// For two or more times that rise strictly. Throws `Error` for a gap that is too long to bridge.
EvenGrid choose_grid(std::span<const double> times, const FrameNames& names);

}  // namespace argand::io
