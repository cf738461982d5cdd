#pragma once

#include "fft/gpu/compute/sequence.hpp"
#include "fft/gpu/compute/tile.hpp"

namespace argand::fft::compute {

/// The twiddles between two passes: point or result n of a line is multiplied by e^(-2πi·turn·n/order).
struct Twist {
  enum class When { never, before, after };

  When when = When::never;
  Index order = 1;
  /// Each line's `turn` is below this.
  Index turns = 1;
};

/// The line in one slot of a tile.
struct Line {
  Sequence sequence;
  /// False for a slot that only repeats another line, and must store nothing.
  Boolean is_live;
  Integer turn;
};

/// Records the work of one group: the transform of each of its lines, or with `convolves` the convolution.
/// `peek` gives the results of a line's twin, or its own if it has none.
void record_stages(kernel::Builder& builder, Tables& tables, const Tile& tile, const Twist& twist,
                   bool convolves, const std::function<Line(const Integer& slot)>& line_in);

}  // namespace argand::fft::compute
