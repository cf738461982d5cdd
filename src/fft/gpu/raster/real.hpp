#pragma once

#include "fft/gpu/raster/lines.hpp"

namespace argand::fft::raster {

/// The first N/2 + 1 bins of real lines.
Lines real_transform(const Lines& signal);

/// The inverse, without its 1/N. It ignores the imaginary parts that a real signal's spectrum cannot have.
Lines inverse_real_transform(const Lines& spectrum, Index length);

/// All `length` bins of a real signal, from the first length/2 + 1.
Lines whole_spectrum(const Lines& spectrum, Index length);

}  // namespace argand::fft::raster
