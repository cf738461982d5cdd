// What every device must get right, judged by FFTW in long double and by direct sums.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "argand/fft.hpp"

namespace argand::test {

struct Case {
  /// Letters, digits and underscores.
  std::string name;
  bool is_f64;
  /// The most that `error` may be.
  double bound;
  /// The relative L2 error: the worse of both directions, on arrays that stay on the device. It is infinite
  /// if the input is changed, or if working in place gives other bits.
  std::function<double(const Device&)> error;
};

Case transform_case(const fft::PlanOptions& options, bool is_f64 = false);
Case convolution_case(const fft::ConvolutionOptions& options, const Shape& kernel_shape, bool is_complex,
                      bool is_f64 = false);

/// The full list goes on from the sample.
enum class Extent { sample, full };
std::vector<Case> cases(Extent extent);

}  // namespace argand::test
