// What a view needs, judged on the CPU from a sparse lattice of its samples.
#pragma once

#include "fractal/scene/job.hpp"

namespace argand::fractal {

/// The samples that are surveyed in a field of this size.
Lattice survey_lattice(Index rows, Index columns);

/// The levels of the survey's smooth values.
Levels levels_of(std::vector<float> smooth);

/// The same, taken from a whole field.
Levels levels_of(const Samples& samples);

/// The same, computed by an engine of the job, whose content is more than counts.
Levels survey_levels(const Job& job, const Engine& engine, const ProgressCallback& progress);

/// The same for a framed scene that has its iterations.
Levels survey_levels(const Scene& scene, int threads, const ProgressCallback& progress);

/// A number of iterations for a framed scene, within which all but a few of the escaping samples escape.
Index survey_iterations(const Scene& scene, int threads, const ProgressCallback& progress);

}  // namespace argand::fractal
