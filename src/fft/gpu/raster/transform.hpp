#pragma once

#include "fft/gpu/raster/lines.hpp"

namespace argand::fft::raster {

/// The lines that a reduction makes of these. A length that `stockham` does not take goes through Bluestein's
/// algorithm.
Lines transformed(const Lines& lines, const algebra::Reduction& reduction);

}  // namespace argand::fft::raster
