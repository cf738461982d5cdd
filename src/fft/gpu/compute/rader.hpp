// The transform of a prime number p of points as a circular convolution of p - 1 (Rader, 1968). With a
// primitive root g and w = e^(-2πi/p),
//
//     X[g^m] = x[0] + Σ_q x[g^-q] · w^(g^(m - q)),        X[0] = x[0] + Σ_q x[g^-q].
//
// Points are put in that order as they are copied into a tile, and results taken out of it, so global memory
// is read and written in order. x[0] and X[0] wait in two spare cells of the line.
#pragma once

#include "fft/gpu/algebra/context.hpp"
#include "fft/gpu/compute/tile.hpp"

namespace argand::fft::compute {

inline constexpr Index rader_spare_cells = 2;

/// The spectrum of w^(g^q), with the 1/(p - 1) of the transform back.
algebra::Table rader_filter(Index prime);

/// For each n below p, the addresses of x[n] and of X[n] in the tile's first line, as its two parts.
algebra::Table rader_addresses(const Tile& tile);

}  // namespace argand::fft::compute
