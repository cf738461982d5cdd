#pragma once

#include <complex>
#include <vector>

#include "fft/convolution_problem.hpp"

namespace argand::fft {

/// What a GPU multiplies by: the whole complex spectrum of a convolution's kernel, turned and conjugated as
/// the problem asks and divided by the size of the period. It is computed in f64, so that it is rounded only
/// once.
struct Response {
  /// The period on the convolved axes, and the kernel's length on the others.
  Shape shape;
  /// Row-major.
  std::vector<std::complex<double>> bins;
};

template <class T>
Response response_of(const ConvolutionProblem& problem, const View<const T>& kernel);

}  // namespace argand::fft
