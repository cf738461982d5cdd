// What an instrument says of its series in words, above the numbers or beside the first of them:
//
//   # sample rate: 2.5 kHz        Delta_X   0.001        X         CH1   Start  Increment
//                                                        Sequence  Volt  -4e-4  1e-5
#pragma once

#include "io/axis/units.hpp"
#include "io/table/rows.hpp"

namespace argand::io {

/// Settings beside the numbers end within so many rows.
inline constexpr Index most_side_rows = 64;

struct Settings {
  Settings(const Rows& rows, DecimalMark mark);

  /// Both are in `unit`, or in seconds if there is none.
  std::optional<double> step;
  double start = 0;
  std::optional<AxisUnit> unit;
  /// The line that has the step.
  Index line = 0;
  std::string value_unit;
};

}  // namespace argand::io
