// A GPU convolves by multiplying with the *response*: the complex spectrum of the kernel, turned and
// conjugated as the problem asks, and divided by the size of the period.
#pragma once

#include "fft/convolution_problem.hpp"
#include "fft/gpu/recipe.hpp"

namespace argand::fft {

/// How an engine wants the response.
struct ResponseLayout {
  /// What it transforms, in complex points. It is the problem's period, but on the two axes below.
  Shape period;
  /// The array: the kernel's length on the axes that are not convolved, and on the others the period, or as
  /// many of its first bins as are needed.
  Shape shape;
  /// An axis of the right-angle convolution.
  Index folded_axis = -1;
  /// An axis whose circular convolution is done as a linear one, with the kernel laid out twice.
  Index doubled_axis = -1;
  /// An axis on which frequency k lies at `reverse_digits(k, digits)`.
  Index reordered_axis = -1;
  std::vector<Index> digits{};
};

/// The name of the response's slot.
inline constexpr const char* response_table = "response";

struct ConvolutionProgram {
  /// Its arguments are the signal and the result, which may be one array, and the response. It has no
  /// parameters.
  device::Program program;
  ResponseLayout layout;
};

/// The layout of a convolution with this period in which all bins are in order.
ResponseLayout plain_layout(const ConvolutionProblem& problem, const Shape& period);

/// On the host, from a row-major kernel. It is computed in f64, so that it is rounded only once.
algebra::Values response_of(const ConvolutionProblem& problem, const ResponseLayout& layout,
                            algebra::Values taps);

/// On the device, from an array of the kernel. It has no parameters.
Recipe response_recipe(const ConvolutionProblem& problem, const ResponseLayout& layout,
                       const device::Limits& limits);

}  // namespace argand::fft
