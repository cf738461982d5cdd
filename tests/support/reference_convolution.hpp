// The judge of every convolution: its sums, in long double.
#pragma once

#include "base/integer.hpp"
#include "support/reference_fft.hpp"

namespace argand::test {

inline std::vector<Index> indices_of(Index number, const Shape& shape) {
  std::vector<Index> indices(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0; number /= shape[axis])
    indices[axis] = number % shape[axis];
  return indices;
}

/// Where the product of point n and tap m goes along one axis; or -1.
inline Index destination(const fft::ConvolutionOptions& options, Index n, Index points, Index m, Index taps) {
  if (options.mode == fft::Mode::circular)
    return ((options.correlate ? n - m : n + m) % points + points) % points;
  const Index full = points + taps - 1;
  const Index kept = options.mode == fft::Mode::full   ? full
                     : options.mode == fft::Mode::same ? points
                                                       : std::abs(points - taps) + 1;
  const Index place = n + (options.correlate ? taps - 1 - m : m) - (full - kept) / 2;
  return place >= 0 && place < kept ? place : -1;
}

inline std::vector<Exact> direct_sums(const std::vector<Exact>& signal, const std::vector<Exact>& kernel,
                                      const Shape& kernel_shape, const fft::ConvolutionOptions& options,
                                      const Shape& result_shape) {
  std::vector<Exact> result(element_count(result_shape));
  for (Index i = 0; i < std::ssize(signal); ++i) {
    const std::vector<Index> n = indices_of(i, options.shape);
    for (Index j = 0; j < std::ssize(kernel); ++j) {
      const std::vector<Index> m = indices_of(j, kernel_shape);
      Index number = 0;
      for (Index axis = 0; axis < std::ssize(n) && number >= 0; ++axis) {
        const bool listed =
            options.axes.empty() || std::count(options.axes.begin(), options.axes.end(), axis) > 0;
        const Index place =
            listed ? destination(options, n[axis], options.shape[axis], m[axis], kernel_shape[axis])
            : kernel_shape[axis] == 1 || m[axis] == n[axis] ? n[axis]
                                                            : -1;
        number = place < 0 ? -1 : number * result_shape[axis] + place;
      }
      if (number >= 0)
        result.at(number) += signal[i] * (options.correlate ? std::conj(kernel[j]) : kernel[j]);
    }
  }
  return result;
}

}  // namespace argand::test
