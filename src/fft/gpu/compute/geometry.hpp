// Which points of which lines a pass works on.
//
// A line that is too long for shared memory is seen as a matrix (Bailey's four steps, 1990). One pass
// transforms the columns and multiplies by twiddles, and the next transforms the rows and stores them
// transposed. With more factors, the rows are split in the same way. A *part* is one such column or row: what
// a pass transforms as if it were a line. For 12 = 4 x 3 points:
//
//      the first pass loads        the last pass stores
//      points, in 3 parts          results, in 4 parts
//
//      part 0   1   2              part 0:  0  4   8      its own twin
//           │   │   │              part 1:  1  5   9  ◄─┐
//           0   1   2              part 2:  2  6  10    │ twins: 1 + 11 = 5 + 7 = 9 + 3 = 12
//           3   4   5              part 3:  3  7  11  ◄─┘
//           6   7   8
//           9  10  11
//
// A step with a mirror, such as that of a real transform, needs result k together with its *partner*, here
// result 12 - k. The partners of a part's results all lie in one part, its *twin*, so twins must go to the
// same group of threads. What is dealt out to the groups is called a *bundle*: two twins, or else one part.
#pragma once

#include "fft/gpu/compute/route.hpp"
#include "fft/gpu/compute/tile.hpp"

namespace argand::fft::compute {

/// The part that one line of a tile holds.
struct PartPlace {
  /// Which whole line it belongs to. Slices count from the first of the pass.
  kernel::Integer slice;
  kernel::Integer inner;
  kernel::Integer part;
  /// False where a tile has more room than work. Such a line repeats another, and must store nothing.
  kernel::Boolean is_live;
};

class Geometry {
 public:
  /// All three must outlive it.
  Geometry(const Route& route, const Pass& pass, const Hardware& hardware);

  [[nodiscard]] TileRequest tile_request() const;
  [[nodiscard]] PartPlace place_of(const Tile& tile, const kernel::Integer& group,
                                   const kernel::Integer& line) const;

  /// The indices of its whole line in the arrays; 0 on the axis.
  [[nodiscard]] algebra::Place indices_of(const PartPlace& place) const;

  /// Where a part starts within the whole line, as the passes before have left it.
  [[nodiscard]] kernel::Integer start_of(const kernel::Integer& part) const;
  /// Where point n of the part that has this start lies in the scratch.
  [[nodiscard]] kernel::Integer scratch_index(const PartPlace& place, const kernel::Integer& start,
                                              const kernel::Integer& n) const;
  /// Where that part's first frequency lies in the route's filter.
  [[nodiscard]] kernel::Integer filter_index(const PartPlace& place, const kernel::Integer& start) const;

  /// A whole line falls into `parts` parts of `length` points, which lie `spacing` apart within it.
  Index length;
  Index parts;
  Index spacing;
  /// Whether the pass reads the source of the axis, and writes its target, rather than the scratch.
  bool reads_source;
  bool writes_target;
  /// The results of a part that are wanted, from the first on.
  Index wanted;
  /// What each part goes through, within its group.
  Detour detour;
  /// Whether each part is multiplied by a filter and transformed back: the route's, or that of the detour.
  bool convolves;

 private:
  [[nodiscard]] Index all_bundles() const { return pass_.slices * bundles_ * inner_; }

  const Route& route_;
  const Pass& pass_;
  const Hardware& hardware_;
  Index inner_;
  bool needs_partners_;
  bool has_twins_;
  /// The numbers of two twins add up to this, modulo `parts`.
  Index twin_sum_;
  /// Of one whole line.
  Index bundles_;
};

}  // namespace argand::fft::compute
