// Transforms and convolutions for devices that can only draw: one full-screen pass for each radix.
//
// A program's arguments are its input and its output, which may be one array. Planning throws `Error`, naming
// the limit, for a problem that is past `limits`.
#pragma once

#include "device/program.hpp"
#include "fft/convolution_problem.hpp"
#include "fft/response.hpp"

namespace argand::fft::raster {

/// The output is multiplied by the parameter "scale". For `Kind::complex` the program is the same in both
/// directions: the parameter "sign" is 1 for the forward transform and -1 for the inverse.
device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits);

/// It has no parameters.
device::Program plan(const ConvolutionProblem& problem, const Response& response,
                     const device::Limits& limits);

}  // namespace argand::fft::raster
