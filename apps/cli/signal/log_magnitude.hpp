// The usual way to look at a picture's spectrum.
#pragma once

#include "io/dataset.hpp"

namespace argand::cli {

/// One channel from 1 to 4 of floats or doubles: the luma of Rec. 601, over black where there is alpha.
io::Dataset brightness(const io::Dataset& picture);

/// 20 log10 |X| of a two-dimensional complex spectrum, with frequency zero at (rows / 2, columns / 2).
io::Dataset centered_decibels(const io::Dataset& spectrum);

/// The same for the phase, in radians.
io::Dataset centered_phase(const io::Dataset& spectrum);

/// Greys from 0 to 1: the strongest bin is white, and the weakest few are black.
io::Dataset shade(const io::Dataset& decibels);

}  // namespace argand::cli
