// Programs for any GPU, by the engine that suits its limits. Each function throws `Error`, naming the limit,
// for a problem that is past them.
#pragma once

#include "fft/gpu/response.hpp"

namespace argand::fft {

/// The arguments are the input and the output. Without steps they may be one array. The parameters are
/// "sign", which is 1 forward and -1 backward, and "scale". A complex transform has one program for both
/// directions.
device::Program gpu_program(const FusedProblem& problem, const device::Limits& limits);

device::Program gpu_program(const Recipe& recipe, const device::Limits& limits);
ConvolutionProgram gpu_program(const ConvolutionProblem& problem, const device::Limits& limits);

}  // namespace argand::fft
