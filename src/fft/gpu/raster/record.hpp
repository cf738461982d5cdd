#pragma once

#include "device/program.hpp"
#include "fft/gpu/raster/formula.hpp"

namespace argand::fft::raster {

/// True if one texture of the device takes such an array.
bool can_hold(const device::Limits& limits, const Shape& shape, Numbers numbers);

/// The draws that lead from `input` to `result`, with as little scratch as their order allows. The two are
/// the program's arguments, and may be one array. Throws `Error` if a work array is past `limits`.
device::Program record(const Texture& input, const Formula& result, const device::Limits& limits);

}  // namespace argand::fft::raster
