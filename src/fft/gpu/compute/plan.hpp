// Transforms for devices that run compute kernels. The work is cut up from the top down:
//
//     problem ─► one AxisTransform for each axis ─► passes ─► tiles ─► stages ─► butterflies
//
// A *line* is the points along the axis. An array is a stack of *slices*, one for each index of the axes
// before that one, and a slice has its lines side by side, one for each index of the axes after it:
//
//             ◄─ inner ─►
//          ▲  a0  b0  c0       d0  e0  f0
//     length  a1  b1  c1       d1  e1  f1        shape (2, 3, 3), axis 1: the lines a to f
//          ▼  a2  b2  c2       d2  e2  f2
//              slice 0          slice 1
//
// - A *pass* is one launch, which reads the data once and writes it once. A line that fits shared memory
//   takes one pass, and a longer one is cut into *parts* and takes several (geometry.hpp).
// - A *tile* is the few lines or parts that one group of threads holds in shared memory (tile.hpp).
// - A *stage* takes a tile through one radix. Barriers lie between stages (stages.hpp).
// - A *butterfly* is the short transform that one thread does in its registers (butterflies.hpp).
//
// The engine knows only the forward complex transform. All other kinds come from ../algebra, and ../plan.hpp
// says what the programs take.
#pragma once

#include "fft/gpu/response.hpp"

namespace argand::fft::compute {

device::Program plan(const Recipe& recipe, const device::Limits& limits);
ConvolutionProgram plan(const ConvolutionProblem& problem, const Arguments& arguments,
                        const device::Limits& limits);

}  // namespace argand::fft::compute
