// Gives a series its rate, and brings it to even steps if it has none.
#pragma once

#include <functional>

#include "io/axis/times.hpp"
#include "io/axis/units.hpp"
#include "io/dataset.hpp"

namespace argand::io {

/// What becomes of frames whose times are uneven.
enum class UnevenTimes {
  interpolated,  ///< Or refused, where that cannot be done.
  told,          ///< The same, but a refusal is only a remark, and the series has no rate.
  ignored,       ///< The frames stay as they are, since the user has given their rate.
};

/// For messages.
struct FrameNames {
  /// "line 7".
  std::function<std::string(Index frame)> place;
  /// "line 7, column 1 ('time'): '0.6'".
  std::function<std::string(Index frame)> time;
};

/// Sets the rate, the start and the unit of the axis of `series`, which has one of `times` for each frame.
/// Its remarks tell what was done to the frames. Throws `Error`, with the frame at fault.
void lay_on_axis(Dataset& series, Times times, const AxisUnit& unit, const FrameNames& names,
                 UnevenTimes uneven);

/// The same for a file that states its step. Throws `Error` if that gives no rate.
void set_step(Dataset& series, double step, double start, const AxisUnit& unit);

}  // namespace argand::io
