#pragma once

#include "fft/gpu/raster/lines.hpp"
#include "fft/problem.hpp"

namespace argand::fft::raster {

/// The plain sums of the problem's cosine or sine transform, with the end weights that `Norm::ortho` adds.
Lines cosine_transform(const Lines& signal, const Problem& problem, Direction direction);

}  // namespace argand::fft::raster
