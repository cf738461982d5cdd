#include "fft/gpu/response.hpp"

namespace argand::fft {

Response response_of(const ConvolutionProblem& problem, const Taps& taps) {
  return response_of(problem, taps, problem.period, [&](std::size_t axis, Index tap) {
    return std::vector<TapPlace>{{problem.place_of_tap(axis, tap)}};
  });
}

Response response_of(const ConvolutionProblem& problem, const Taps& taps, const Shape& period,
                     const std::function<std::vector<TapPlace>(std::size_t, Index)>& places_of) {
  Response response{problem.kernel_shape, taps};
  for (std::complex<double>& tap : response.bins) tap = problem.correlate ? std::conj(tap) : tap;
  for (const Index axis : problem.axes) {
    const Index count = response.shape[axis];
    const Index inner = row_major_strides(response.shape)[axis];
    const Index outer = std::ssize(response.bins) / (count * inner);
    response.shape[axis] = period[axis];
    std::vector<std::complex<double>> placed(element_count(response.shape));
    // Taps are added, since a kernel that is longer than the period wraps round onto itself.
    for (Index tap = 0; tap < count; ++tap) {
      for (const auto& [place, weight] : places_of(axis, tap)) {
        for (Index line = 0; line < outer * inner; ++line) {
          placed[(line / inner * period[axis] + place) * inner + line % inner] +=
              weight * response.bins[(line / inner * count + tap) * inner + line % inner];
        }
      }
    }
    response.bins = std::move(placed);
  }
  Plan<double>(Device::open("cpu"), {.shape = response.shape, .axes = problem.axes, .norm = Norm::forward})
      .forward(response.bins, response.bins);
  return response;
}

}  // namespace argand::fft
