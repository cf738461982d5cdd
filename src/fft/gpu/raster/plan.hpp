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
// ../plan.hpp says what the programs take.
#pragma once

#include "fft/gpu/response.hpp"

namespace argand::fft::raster {

device::Program plan(const Recipe& recipe, const device::Limits& limits);
ConvolutionProgram plan(const ConvolutionProblem& problem, const Arguments& arguments,
                        const device::Limits& limits);

}  // namespace argand::fft::raster
