// How a length is taken apart: into passes over memory, and each pass into the radices of its stages.
#pragma once

#include <vector>

#include "device/limits.hpp"
#include "fft/factors.hpp"
#include "fft/problem.hpp"

namespace argand::fft::compute {

using Factors = std::vector<Index>;

/// How large tiles are made where there is a choice. ARGAND_GPU_TILES="threads=256,bytes=49152" changes them,
/// for tuning on a machine that cannot build.
struct TileSizes {
  /// Throws `Error` if that variable is malformed.
  static TileSizes chosen();

  /// Enough to hide latency, yet few enough for several groups to share a multiprocessor, so that some
  /// compute while others wait for memory.
  Index threads = 128;
  /// For the same reason, columns are taken a whole cache line wide only while they fit in this.
  Index bytes = 72 << 10;
  /// More on a multiprocessor would not be worth the registers that each gives up.
  Index groups = 8;
};

/// How a line gets to a length that butterflies make up.
struct Detour {
  enum class Method { none, rader, bluestein };

  Method method;
  Index length;
};

/// A GPU, in complex points of one precision.
struct Hardware {
  Hardware(const device::Limits& of_device, Precision of_numbers);

  /// True if butterflies alone make up this length.
  [[nodiscard]] bool has_butterflies_for(Index length) const;
  /// The cheapest that fits, for the first `wanted` results.
  [[nodiscard]] Detour detour_for(Index length, Index wanted) const;
  /// The points that one line of this length takes in shared memory.
  [[nodiscard]] Index footprint(Index length) const;

  const device::Limits& limits;
  Precision precision;
  const kernel::StorageType* storage;
  Index point_bytes;
  /// The points that the shared memory of one group holds.
  Index capacity;
  /// The fewest adjacent points that memory moves without waste.
  Index sector;
  /// The points in a line of the cache, and in one row of the banks of shared memory.
  Index cache_line;
  /// The most points that a thread holds in registers, unless a prime demands more.
  Index max_radix;
  TileSizes tiles = TileSizes::chosen();
};

Index product_of(std::span<const Index> factors);

/// The period of Bluestein's convolution for the first `wanted` results of this length.
Index chirp_period(Index length, Index wanted);

/// The length of each pass, as few as can be, for lines whose points lie `stride` apart. With `mirrors`, the
/// last pass must hold its parts in twins. Empty if a prime factor is too long for any pass.
Factors split_into_passes(Index length, Index stride, bool mirrors, const Hardware& hardware);

/// As few radices as can be and as even, the largest first. None is above `max_radix` unless it is prime.
Factors split_into_radices(Index length, Index max_radix);

}  // namespace argand::fft::compute
