// Transforms for devices that run compute kernels. Each axis is a `Step`, which a `Pipeline` cuts into passes
// over memory. In a pass, a group of threads takes a `Tile` of lines through its stages.
#pragma once

#include "device/program.hpp"
#include "fft/response.hpp"

namespace argand::fft::compute {

/// The program's arguments are the input and the output, which may be one array, and its parameters are
/// "sign" and "scale". A complex transform runs backwards with a sign of -1, so it has one program for both
/// directions. Throws `Error`, naming the limit, for a problem that is past `limits`.
device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits);

/// The program's arguments are the signal and the result, which may be one array.
device::Program plan(const ConvolutionProblem& problem, const Taps& taps, const device::Limits& limits);

}  // namespace argand::fft::compute
