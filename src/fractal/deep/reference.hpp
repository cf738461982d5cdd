// The exact orbits that the samples of a deep view follow: see perturbation.hpp.
#pragma once

#include <vector>

#include "fractal/deep/skips.hpp"
#include "fractal/scene/job.hpp"

namespace argand::fractal {

struct Reference {
  /// Takes a framed scene of the deep formula, and its job.
  Reference(const Scene& scene, const Job& job, const ProgressCallback& progress, Progress::Stage stage);

  /// The last place of the orbit that `place` is on.
  [[nodiscard]] Index end_after(Index place) const {
    return place <= critical_end ? critical_end : std::ssize(points) - 1;
  }

  /// The orbit of 0 and then, for a Julia set, that of the view's centre. Each has at least one step.
  std::vector<Wide> points;
  /// The c of both orbits.
  Wide c;
  /// The last place of the orbit of 0.
  Index critical_end = 0;
  /// The place where samples start.
  Index start = 0;
  /// A δ with a lower exponent is below the precision of the orbits.
  double least_exponent = 0;
  Skips skips;
};

/// How a sample differs from the centre.
inline Wide offset_of(const Job& job, Index row, Index column) {
  return job.spacing * widen(job.half_steps_right(column) / 2, job.half_steps_up(row) / 2);
}

}  // namespace argand::fractal
