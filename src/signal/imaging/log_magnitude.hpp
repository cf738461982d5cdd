// The usual way to look at a picture's spectrum. Arrays are row-major, `Real` is `float` or `double`, and
// each result has one number for each pixel or bin.
#pragma once

#include <complex>
#include <span>
#include <string>

#include "base/integer.hpp"

namespace argand::signal {

/// The luma of Rec. 601, over black where there is alpha. A pixel has from 1 to 4 channels.
template <class Real>
void brightness(std::span<const Real> pixels, Index channels, std::span<Real> result);

/// Multiplies by the window of that name along both axes. Fading the edges removes the cross that their jumps
/// put through the spectrum.
template <class Real>
void fade_edges(const std::string& window_name, std::span<std::complex<Real>> plane, Index columns);

/// 20 log10 |X|, with frequency zero at (rows / 2, columns / 2).
template <class Real>
void centered_decibels(std::span<const std::complex<Real>> spectrum, Index columns, std::span<Real> result);

/// The same for the phase, in radians.
template <class Real>
void centered_phase(std::span<const std::complex<Real>> spectrum, Index columns, std::span<Real> result);

/// Turns decibels into greys from 0 to 1: the strongest bin is white, and the weakest few are black. Throws
/// `Error` for NaN and for positive infinity.
void shade_decibels(std::span<float> values);

/// Turns radians into greys: black for −π, and white for π.
void shade_phase(std::span<float> values);

}  // namespace argand::signal
