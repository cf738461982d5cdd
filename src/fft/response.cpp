#include "fft/response.hpp"

namespace argand::fft {
namespace {

/// Taps are added, since a kernel that is longer than the period wraps round onto itself.
template <class T>
void place_taps(const ConvolutionProblem& problem, const View<const T>& kernel, const Strides& strides,
                std::size_t axis, const T* tap, std::complex<double>* place) {
  if (axis == strides.size()) {
    const std::complex<double> value(*tap);
    *place += problem.correlate ? std::conj(value) : value;
    return;
  }
  for (Index i = 0; i < kernel.shape()[axis]; ++i) {
    place_taps(problem, kernel, strides, axis + 1, tap + i * kernel.strides()[axis],
               place + problem.place_of_tap(axis, i) * strides[axis]);
  }
}

}  // namespace

template <class T>
Response response_of(const ConvolutionProblem& problem, const View<const T>& kernel) {
  Response response{kernel.shape(), {}};
  for (const Index axis : problem.axes) response.shape[axis] = problem.period[axis];
  response.bins.resize(element_count(response.shape));
  place_taps(problem, kernel, row_major_strides(response.shape), 0, kernel.data(), response.bins.data());
  Plan<double>(Device::open("cpu"), {.shape = response.shape, .axes = problem.axes, .norm = Norm::forward})
      .forward(response.bins, response.bins);
  return response;
}

template Response response_of(const ConvolutionProblem&, const View<const float>&);
template Response response_of(const ConvolutionProblem&, const View<const double>&);
template Response response_of(const ConvolutionProblem&, const View<const std::complex<float>>&);
template Response response_of(const ConvolutionProblem&, const View<const std::complex<double>>&);

}  // namespace argand::fft
