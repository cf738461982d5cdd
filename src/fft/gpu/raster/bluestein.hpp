#pragma once

#include "fft/gpu/raster/lines.hpp"

namespace argand::fft::raster {

/// The forward transform of lines of any length: by `stockham` if it can, or else by Bluestein's algorithm.
Lines complex_transform(const Lines& signal);

/// The inverse, without its 1/N.
inline Lines inverse_complex_transform(const Lines& spectrum) {
  return complex_transform(spectrum.conjugated()).conjugated();
}

}  // namespace argand::fft::raster
