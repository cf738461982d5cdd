// The values of a series at even steps, from those at uneven ones.
#pragma once

#include <span>

namespace argand::io {

/// For both functions, `places` rise strictly from 0 and count in even steps, and `values` has one number for
/// each. The last lies within a step of the last of `even`.
using Interpolation = void (*)(std::span<const double> places, std::span<const double> values,
                               std::span<double> even);

/// For a recording whose frames are about a step apart, but late, early or lost. It holds up to about four
/// fifths of the highest frequency. A frame that is in its place keeps its value.
void bridge_frames(std::span<const double> places, std::span<const double> values, std::span<double> even);

/// For a simulator's steps, which are short wherever the curve bends. Each result is the curve's mean over
/// its step, so that a pulse between two results keeps its area.
void follow_curve(std::span<const double> places, std::span<const double> values, std::span<double> even);

}  // namespace argand::io
