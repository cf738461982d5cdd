#pragma once

#include "fft/gpu/raster/formula.hpp"
#include "fft/gpu/recipe.hpp"

namespace argand::fft::raster {

/// True if one texture of the device takes such an array.
bool can_hold(const device::Limits& limits, const Shape& shape, Numbers numbers);

/// A program's input.
Texture texture_of(const device::Slot& input);

/// The draws that lead from the input to `result`, with as little scratch as their order allows. The two
/// arguments may be one array. Throws `Error` if a work array is past `limits`.
device::Program record(const Arguments& arguments, const Formula& result, const device::Limits& limits);

}  // namespace argand::fft::raster
