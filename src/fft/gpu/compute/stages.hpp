// The stages of a tile. In each, a thread takes the points of a butterfly into its registers, transforms
// them, multiplies them by twiddles and puts them back. With three radices, and ‖ for a barrier:
//
//     global memory ─► stage 0 ─► shared ‖ stage 1 ─► shared ‖ stage 2 ─► global memory
//
// Where those loads or stores would waste memory's time, or results need their partners, a stage that only
// copies comes first or last. A convolution multiplies by its filter while the last butterfly is still in
// registers, and goes back through the same stages, so its spectrum is never put in order:
//
//     stage 0 ‖ stage 1 ‖ stage 2, filter, stage 2 ‖ stage 1 ‖ stage 0
#pragma once

#include "fft/gpu/algebra/reduction.hpp"
#include "fft/gpu/compute/tables.hpp"
#include "fft/gpu/compute/tile.hpp"

namespace argand::fft::compute {

/// The twiddles between two passes: point or result n of a line is multiplied by e^(-2πi·column·n/order).
struct PassTwiddles {
  /// Whether they are applied to the points, before the stages, or to the results.
  bool are_before;
  bool are_after;
  Index order;
  /// Each line's `column` is below this.
  Index columns;
};

/// What the stages need to know of one line of a tile.
struct LineWork {
  algebra::Source points;
  /// Of a convolution: the factor on frequency k.
  algebra::Getter filter;
  /// The `others` that it is given are the results of the line's twin, or its own if it has none.
  algebra::Sink results;
  /// False for a line that only repeats another, and must store nothing.
  Boolean is_live;
  Integer column;
};

/// Records the work of one group: the transform of each of its lines, or with `convolves` the convolution. At
/// least the first `wanted` results are stored.
void record_stages(Tables& tables, const Tile& tile, const PassTwiddles& twiddles, bool convolves,
                   Index wanted, const std::function<LineWork(const Integer& line)>& work_of);

}  // namespace argand::fft::compute
