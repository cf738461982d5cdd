#pragma once

#include "fft/raster/chain.hpp"

namespace argand::fft::raster {

/// True if no prime factor of `length` is too large for a butterfly.
bool is_smooth(Index length);

/// Adds the passes of a forward transform along `lines`, whose length is smooth.
void add_stockham(Chain& chain, const Lines& lines);

}  // namespace argand::fft::raster
