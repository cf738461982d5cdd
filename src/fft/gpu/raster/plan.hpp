// Transforms and convolutions for devices that can only draw: one full-screen pass for each radix.
//
// A fragment computes one element of its texture, and nothing else. So the engine works with *formulas*,
// which give any one element of an array from elements of others (formula.hpp). Formulas nest until one is
// *drawn*: then all that it is made of becomes one shader, and later formulas read its texture.
//
//     input ─► pair ─► radix 4 ─► twiddle ═► scratch ─► radix 4 ═► scratch ─► split ─► scale ═► output
//              └─────── one draw ───────┘              └ one draw ┘           └── one draw ──┘
//
// The engine knows only the forward complex transform (stockham.hpp). All other kinds come from ../algebra.
//
// A program's arguments are its input and its output, which may be one array. Planning throws `Error`, naming
// the limit, for a problem that is past `limits`.
#pragma once

#include "device/program.hpp"
#include "fft/convolution_problem.hpp"
#include "fft/gpu/response.hpp"

namespace argand::fft::raster {

/// The output is multiplied by the parameter "scale". For `Kind::complex` the program is the same in both
/// directions: the parameter "sign" is 1 for the forward transform and -1 for the inverse.
device::Program plan(const Problem& problem, Direction direction, const device::Limits& limits);

/// It has no parameters.
device::Program plan(const ConvolutionProblem& problem, const Response& response,
                     const device::Limits& limits);

}  // namespace argand::fft::raster
