// Transforms for devices that can only draw: one full-screen pass for each radix.
#pragma once

#include "device/program.hpp"
#include "fft/problem.hpp"

namespace argand::fft::raster {

/// One program for both directions. Its arguments are the input and the output, which may be one array.
/// Throws `Error`, naming the cause, for a problem that is past `limits` or of a kind that it lacks.
device::Program plan(const Problem& problem, const device::Limits& limits);

}  // namespace argand::fft::raster
