#pragma once

#include <span>
#include <vector>

#include "fft/problem.hpp"

namespace argand::verify {

/// The transform of doubles, computed with at least 64 bits. It is slow, shares no method with the
/// engines, and serves to judge f64 results. Both arrays are row-major, and a complex one has its real and
/// imaginary parts interleaved. Throws `Error` if `input` is not of the size that the options describe.
std::vector<long double> exact_transform(const fft::PlanOptions& options, fft::Direction direction,
                                         std::span<const double> input);

}  // namespace argand::verify
