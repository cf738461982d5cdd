#pragma once

#include "transform.hpp"

namespace argand::fftw3 {

/// What an `fftw_plan` or `fftwf_plan` points to.
struct Plan {
  /// FFTW's own plans start with an address, and no address looks like this.
  static constexpr std::uint64_t own_mark = 0xa16a'9d00'0000'0001;

  std::uint64_t mark;
  std::shared_ptr<const Transform> transform;
  /// Those that it was planned with.
  Arrays arrays;
  /// The customary count, 5 N log2 N for complex data.
  double operations;
};

}  // namespace argand::fftw3
