// The data of direct.cpp and its loops, which is the same for every instruction set.
#pragma once

#include <type_traits>
#include <utility>

#include "fractal/scene/job.hpp"

namespace argand::fractal::cpu {

/// Enough samples that few lanes idle at the end of a round, and few enough to stay near the processor.
inline constexpr Index direct_batch_size = 2048;
/// With room for a group of vectors to overhang.
inline constexpr Index list_capacity = direct_batch_size + 8 * 16;
inline constexpr std::size_t widest_vector_bytes = 64;

/// The `size` samples of a lattice from the sample `first` on.
template <class Real>
struct BatchOrder {
  const Job& job;
  const Lattice& lattice;
  /// The real coordinate of each column.
  const Real* reals;
  const Escapes& escapes;
  Monitor& monitor;
  Index first;
  Index size;
};

/// A list has a plane for each number of its samples. A complex number takes two.
namespace planes {
inline constexpr int z = 0;
inline constexpr int c = 2;
/// Where the sample lies in its batch.
inline constexpr int place = 4;
/// An earlier z, for the cycle test.
inline constexpr int mark = 5;
/// None, one or two of them.
inline constexpr int tangents = 7;
inline constexpr int count = 11;
}  // namespace planes

template <class Real>
struct SampleList {
  alignas(widest_vector_bytes) Real planes[planes::count][list_capacity];
  Index size = 0;
};

/// Whole groups of a list. Sample i has its z at `i & z`, and so on: with a mask of 0, all groups share the
/// numbers of the list's first group.
struct Stretch {
  Index first;
  Index end;
  Index z = -1;
  Index c = -1;
  Index tangents = -1;
};

/// What tested steps give for each sample of a list.
template <class Real>
struct TestResults {
  using Counter = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;

  /// The steps before the one at which it escaped.
  alignas(widest_vector_bytes) Counter survived[list_capacity];
  /// At that step: |z|², and the two parts of the gradient of ln |z|.
  alignas(widest_vector_bytes) Real values[3][list_capacity];
};

/// The part of a job that the loops need.
template <class Real>
struct Iteration {
  Family family;
  unsigned power;
  /// How far c moves from one sample to the next.
  Real c_spacing;
  /// The square of the escape radius.
  Real bound;
};

/// The loops for one formula, with or without tangents. Each works on a group of several vectors at a time.
template <class Real>
struct DirectLoops {
  /// Takes `steps` steps, or one more if that is odd, and fewer once a whole group has escaped. A group that
  /// has not is appended to `survivors`: its z and tangents, and the place of its first sample.
  using Tested = void (*)(const Iteration<Real>&, const SampleList<Real>& starts, Stretch, Index steps,
                          TestResults<Real>&, SampleList<Real>& survivors);

  int tangents;
  Index tested_group;
  Index untested_group;
  /// Gives `survived`, and need not give `values`.
  Tested count;
  /// Gives both.
  Tested measure;
  /// Takes every sample of a list further by `steps`, which is at least 1, without any test.
  void (*advance)(const Iteration<Real>&, SampleList<Real>&, Index steps);
};

}  // namespace argand::fractal::cpu
