#pragma once

#include "fft/raster/chain.hpp"

namespace argand::fft::raster {

/// Adds the passes of a forward transform along `lines`, of any length. Throws `Error` if the padded array is
/// past `limits`.
void add_bluestein(Chain& chain, const Lines& lines, const device::Limits& limits);

}  // namespace argand::fft::raster
