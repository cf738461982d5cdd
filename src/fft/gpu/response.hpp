#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "fft/convolution_problem.hpp"

namespace argand::fft {

/// A convolution's kernel, row-major.
using Taps = std::vector<std::complex<double>>;

/// What a GPU multiplies by: the whole complex spectrum of a convolution's kernel, turned and conjugated as
/// the problem asks and divided by the size of the period. It is computed in f64, so that it is rounded only
/// once.
struct Response {
  /// The period on the convolved axes, and the kernel's length on the others.
  Shape shape;
  /// Row-major.
  std::vector<std::complex<double>> bins;
};

Response response_of(const ConvolutionProblem& problem, const Taps& taps);

struct TapPlace {
  Index place;
  std::complex<double> weight = 1;
};

/// The same for another period, in which each tap of an axis goes to the places that `places_of` names.
Response response_of(const ConvolutionProblem& problem, const Taps& taps, const Shape& period,
                     const std::function<std::vector<TapPlace>(std::size_t axis, Index tap)>& places_of);

}  // namespace argand::fft
