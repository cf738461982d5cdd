#pragma once

#include "transform.hpp"

namespace argand::fftw3 {

/// What an `fftw_plan` or `fftwf_plan` points to.
struct Plan {
  std::shared_ptr<const Transform> transform;
  /// Those that it was planned with.
  Arrays arrays;
  /// The customary count, 5 N log2 N for complex data.
  double operations;
};

}  // namespace argand::fftw3
