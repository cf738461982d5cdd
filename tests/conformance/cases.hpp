// What every device must get right, judged by FFTW in long double and by direct sums.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "argand/fused.hpp"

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

struct FusedSteps {
  /// Its factors are replaced by random ones of the shapes below.
  fft::FusedOptions options;
  detail::ElementType input;
  detail::ElementType output;
  std::optional<Shape> before{};
  std::optional<Shape> after{};
  bool before_is_complex = false;
  bool after_is_complex = false;
};

Case fused_case(const std::string& name, const FusedSteps& steps);

/// The full list goes on from the sample.
enum class Extent { sample, full };
std::vector<Case> cases(Extent extent);

}  // namespace argand::test
